//! Union-find over borrowed scratch, which numbers its sets in the order they are asked for.

const UNNUMBERED: u32 = u32::MAX;

pub(super) struct Sets<'a> {
    parents: &'a mut [u32],
    numbers: &'a mut [u32],
    pub numbered: u32,
}

impl<'a> Sets<'a> {
    /// `count` sets of one, in `scratch` of at least twice that length.
    #[inline(always)]
    pub fn new(scratch: &'a mut [u32], count: usize) -> Self {
        let (parents, numbers) = scratch[..2 * count].split_at_mut(count);
        parents.iter_mut().zip(0..).for_each(|(parent, member)| *parent = member);
        numbers.fill(UNNUMBERED);
        Self { parents, numbers, numbered: 0 }
    }

    /// The lowest member of the set that holds `member`.
    #[inline(always)]
    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    #[inline(always)]
    pub fn join(&mut self, a: u32, b: u32) {
        let a = self.root(a);
        let b = self.root(b);
        self.parents[a.max(b) as usize] = a.min(b);
    }

    /// Each number that has been given out, with the lowest member of its set.
    #[inline(always)]
    pub fn numbered_sets(&self) -> impl Iterator<Item = (u32, u32)> {
        self.numbers.iter().copied().zip(0..).filter(|&(number, _)| number != UNNUMBERED)
    }

    /// The number of the set that holds `member`. All joins must come first.
    #[inline(always)]
    pub fn number(&mut self, member: u32) -> u32 {
        let root = self.root(member) as usize;
        if self.numbers[root] == UNNUMBERED {
            self.numbers[root] = self.numbered;
            self.numbered += 1;
        }
        self.numbers[root]
    }
}
