# Appended to a ring from the Find the bug drill. Prints one position, then each fault that the ring has.
# ruff: noqa: F821


def crashes(call):
    try:
        call()
    except (IndexError, ZeroDivisionError):
        return True
    return False


built = []
for name in ["n1", "n11", "n2"]:
    add(built, name, 12)
ring, remaining = sorted(built), sorted(built)
remove(remaining, "n2")
keys = [f"key-{i}" for i in range(500)]

print(position("key"))
faults = {
    "wrap": any(crashes(lambda key=key: get(ring[:1], key)) for key in keys),
    "replicas": any(len(set(replicas(ring, key, 3))) < 3 for key in keys),
    "labels": len({at for at, _ in ring}) < len(ring),
    "sort": built != ring,
    "stale": any(node == "n2" for _, node in remaining),
    "empty": crashes(lambda: get([], "key")),
}
for fault, is_present in faults.items():
    if is_present:
        print(fault)
