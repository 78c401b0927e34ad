//! The two ways of numbering nodes, as types that cannot be mixed up.

use std::fmt::{self, Debug, Display, Formatter};
use std::marker::PhantomData;
use std::num::NonZeroU16;
use std::ops::{Index, IndexMut};

/// A node's index in its setup's list. It means nothing in another setup: compare nodes by id.
pub type Seat = Ordinal<InSetup>;

/// A node's index in a roster. Unlike a seat, it means the same node before and after a change.
pub type Row = Ordinal<InRoster>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum InSetup {}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum InRoster {}

/// An index into one kind of list of nodes, with which slices and vectors can be indexed.
///
/// It is stored as one more than the index, so that `None`, for no node, also fits a table's two bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "worker", derive(serde::Serialize, serde::Deserialize))]
pub struct Ordinal<List>(NonZeroU16, PhantomData<List>);

const _: () = assert!(size_of::<Option<Seat>>() == 2 && 2 * crate::limits::NODES.most < u16::MAX as u64);

impl<List> Ordinal<List> {
    pub const FIRST: Self = Self::new(0);

    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(NonZeroU16::MIN.saturating_add(index as u16), PhantomData)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// Counts up from the first, for zipping with a list.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..).map(Self::new)
    }

    /// The index in a table whose first entry is for no node. It needs no branch.
    #[inline]
    pub fn cell(node: Option<Self>) -> usize {
        node.map_or(0, |node| node.0.get().into())
    }

    pub fn from_cell(cell: usize) -> Option<Self> {
        cell.checked_sub(1).map(Self::new)
    }
}

impl Seat {
    /// How many of a table's entries each of `nodes` seats has.
    pub fn tally(table: &[Option<Self>], nodes: usize) -> Vec<u64> {
        let mut held = vec![0; nodes];
        table.iter().flatten().for_each(|&owner| held[owner] += 1);
        held
    }
}

impl<List> From<Ordinal<List>> for usize {
    #[inline]
    fn from(ordinal: Ordinal<List>) -> Self {
        ordinal.index()
    }
}

impl<List> Display for Ordinal<List> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&(self.0.get() - 1), out)
    }
}

impl<List> Debug for Ordinal<List> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}

macro_rules! index_by_ordinal {
    ($($collection:ty),*) => {$(
        impl<T, List> Index<Ordinal<List>> for $collection {
            type Output = T;

            #[inline]
            fn index(&self, ordinal: Ordinal<List>) -> &T {
                let items: &[T] = self;
                &items[ordinal.index()]
            }
        }

        impl<T, List> IndexMut<Ordinal<List>> for $collection {
            #[inline]
            fn index_mut(&mut self, ordinal: Ordinal<List>) -> &mut T {
                let items: &mut [T] = self;
                &mut items[ordinal.index()]
            }
        }
    )*};
}

index_by_ordinal!([T], Vec<T>);
