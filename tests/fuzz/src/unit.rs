//! Rules and links, drawn from a few bytes each.

use crate::{
    client::cell_at,
    generate::{Map, any_links, may_wrap},
    input::Input,
    map::PALETTE,
    oracle::{AXIAL, Link, Unit, thin_wall},
};

/// Any rules that the map's size allows, with no links.
pub fn draw_rules(input: &mut Input, map: &Map) -> Unit {
    let mut unit = Unit { moves: input.below(13) as u32 % 9, diagonal_one: input.one_in(2), ..Unit::default() };
    if unit.moves < AXIAL {
        unit.size = input.pick(&[0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 2, 2, 2, 3, 5, 65]);
        unit.height = input.pick(&[0, 0, 0, 0, 0, 1, 2, 4]);
    }
    if input.one_in(2) {
        unit.costs = draw_table(input, &[1, 1, 3, 255], Input::byte);
    } else if input.one_in(4) {
        unit.wide_costs = Some(draw_table(input, &[1, 300, 65_535], |input| input.below(1 << 16) as u16));
    }
    if input.one_in(3) {
        for _ in 0..input.between(1, 4) {
            let bits = thin_wall(input.below(8) as u8) & input.pick(&[0xFFFF, 0xFFFF, 0x00FF, 0xFF00]);
            unit.barriers[usize::from(input.pick(&PALETTE))] |= bits;
        }
    }
    [unit.wrap_x, unit.wrap_y] = may_wrap(&unit, map.width, map.height).map(|may| may && input.one_in(4));
    unit
}

/// Byte 1 is a wall, a few bytes have a cost from `draw_cost`, and the rest have one of `common`.
fn draw_table<'a, Cost: Copy + Default>(
    input: &mut Input<'a>,
    common: &[Cost],
    draw_cost: fn(&mut Input<'a>) -> Cost,
) -> [Cost; 256] {
    let mut costs = [input.pick(common); 256];
    costs[1] = Cost::default();
    for _ in 0..input.below(4) {
        costs[usize::from(input.pick(&PALETTE))] = draw_cost(input);
    }
    costs
}

/// A list from a seed, or a few links that the input places itself.
pub fn draw_links(input: &mut Input, map: &Map) -> Vec<Link> {
    if input.one_in(4) {
        return any_links(&mut input.random(), map);
    }
    let mut links = Vec::new();
    for _ in 0..input.below(5) {
        let [from, to] = [(); 2].map(|()| cell_at(map.point(input)));
        links.push(Link { from, to, extra_cost: input.pick(&[0, 0, 1, 7, 300, 65_535]) });
        if input.one_in(2) {
            links.push(Link { from: to, to: from, extra_cost: 0 });
        }
    }
    links
}

/// Rules, and sometimes links.
pub fn draw_unit(input: &mut Input, map: &Map) -> Unit {
    let unit = draw_rules(input, map);
    Unit { links: if input.one_in(3) { draw_links(input, map) } else { Vec::new() }, ..unit }
}
