//! Crowds.

use super::{
    super::{
        abi::*,
        generate::plain,
        heap::Heap,
        oracle::{Cell, Overlay, Question},
        reply::{Reply, UNWRITTEN},
    },
    CGrid, Handle, cell_at, raw_options, raw_pair,
};

pub type CCrowd<'heap> = Handle<'heap, gw_crowd>;

fn pairs(units: &[[Cell; 2]]) -> Vec<gw_pair> {
    units.iter().map(|&[start, goal]| raw_pair(start, goal)).collect()
}

fn only(overlay: Option<&Overlay>) -> Question {
    Question { overlay: overlay.cloned(), ..plain((0, 0), (0, 0)) }
}

impl<'heap> CCrowd<'heap> {
    pub fn create(heap: &'heap Heap) -> Result<Self, gw_status> {
        // SAFETY: both pointers come from references.
        Self::made_by(gw_crowd_bytes, gw_crowd_destroy, |out| unsafe { gw_crowd_create(&heap.hooks(), out) })
    }

    pub fn step(
        &mut self,
        grid: &CGrid,
        overlay: Option<&Overlay>,
        units: &[[Cell; 2]],
    ) -> Result<Vec<Cell>, gw_status> {
        let (question, pairs, count) = (only(overlay), pairs(units), units.len() as i32);
        let mut next = vec![UNWRITTEN; units.len() + 1];
        // SAFETY: the objects are alive, and both arrays have room for the count.
        let status = unsafe {
            gw_crowd_step(self.raw(), grid.raw(), &raw_options(0, &question), pairs.as_ptr(), count, next.as_mut_ptr())
        };
        assert_eq!(next.pop(), Some(UNWRITTEN));
        let next: Vec<Cell> = next.into_iter().map(cell_at).collect();
        assert!(status == GW_OK || next.iter().eq(units.iter().map(|unit| &unit[0])), "a refused step moves nobody");
        if status == GW_OK { Ok(next) } else { Err(status) }
    }

    pub fn begin(&mut self, grid: &CGrid, overlay: Option<&Overlay>, units: &[[Cell; 2]]) -> gw_status {
        let (question, pairs) = (only(overlay), pairs(units));
        // SAFETY: the objects are alive, and the array has the count.
        unsafe {
            gw_crowd_begin(self.raw(), grid.raw(), &raw_options(0, &question), pairs.as_ptr(), pairs.len() as i32)
        }
    }

    pub fn advance(&mut self, grid: &CGrid, budget: i32) -> gw_status {
        // SAFETY: both objects are alive.
        unsafe { gw_crowd_advance(self.raw(), grid.raw(), budget) }
    }

    pub fn path(&self, unit: i32, capacity: usize) -> Reply {
        // SAFETY: the crowd is alive, and `of` passes arrays of the size that it says.
        Reply::of(capacity, |path, capacity, result| unsafe { gw_crowd_path(self.raw(), unit, path, capacity, result) })
    }

    pub fn paths(&self, count: usize) -> Vec<Vec<Cell>> {
        let whole = |unit: i32| self.path(unit, self.path(unit, 0).result.length as usize);
        (0..count as i32).map(|unit| whole(unit).points.into_iter().map(cell_at).collect()).collect()
    }

    pub fn unit_at_fault(&self) -> i32 {
        // SAFETY: the crowd is alive.
        unsafe { gw_crowd_unit_at_fault(self.raw()) }
    }
}
