//! The oracle's own test: each check passes a right answer and fails one with a single fault.

use crate::{
    cases::*,
    oracle::{self, Answer, Area, Cell, Form, Link, Model, Overlay, Question, Status, Unit},
};

/// One row, with a link across its wall: `...#..`
fn corridor() -> Model {
    let unit = Unit { links: vec![Link { from: (2, 0), to: (4, 0), extra_cost: 3 }], ..walker(0) };
    Model::new(&[0, 0, 0, WALL, 0, 0], 6, 1, &unit)
}

fn path(columns: &[i32], cost: f64) -> Answer {
    let points = columns.iter().map(|&x| (x, 0)).collect();
    let links = columns.iter().map(|&x| (x == 4).then_some(0)).collect();
    Answer { status: Status::Found, points, links, cost, goal: Some(0) }
}

#[test]
fn a_wrong_path_is_caught() {
    let question = plain((0, 0), (5, 0));
    let passes = |question: &Question, answer: &Answer| corridor().check(None, question, |_| answer.clone()).is_ok();
    let right = path(&[0, 1, 2, 4, 5], 7.0);
    assert!(passes(&question, &right));
    for wrong in [
        path(&[0, 1, 2, 4, 5], 7.000_001),
        path(&[0, 1, 0, 1, 2, 4, 5], 7.0),
        path(&[0, 2, 4, 5], 7.0),
        path(&[0, 1, 2, 3, 4, 5], 7.0),
        Answer { links: vec![None; 5], ..right.clone() },
        Answer { goal: None, ..right.clone() },
        Answer { status: Status::Partial, ..right.clone() },
        Answer::pathless(Status::NoPath),
    ] {
        assert!(!passes(&question, &wrong), "{wrong:?}");
    }
    let marked = |mark| Some(Overlay::new(vec![0, mark, 0, 0, 0, 0]));
    for other in [
        Question { limit: Some(6.9), ..question.clone() },
        Question { area: Area::Adjacent, ..question.clone() },
        Question { area: Area::Radius(3), ..question.clone() },
        Question { form: Form::Turns, ..question.clone() },
        Question { overlay: marked(1), ..question.clone() },
        Question { overlay: marked(Overlay::STOP), ..question.clone() },
        Question { overlay: marked(Overlay::WALL), ..question.clone() },
    ] {
        assert!(!passes(&other, &right), "{other:?}");
    }
}

#[test]
fn a_wrong_field_is_caught() {
    const NONE: u8 = oracle::NO_DIRECTION;
    let passes = |costs: [f32; 6], directions: [u8; 6]| {
        corridor().check_field(&plain((0, 0), (5, 0)), Status::Found, Some(&costs), Some(&directions)).is_ok()
    };
    let costs = [7.0, 6.0, 5.0, f32::INFINITY, 1.0, 0.0];
    let directions = [0, 0, oracle::FIRST_LINK, NONE, 0, NONE];
    assert!(passes(costs, directions));
    for at in 0..6 {
        let mut wrong_costs = costs;
        wrong_costs[at] = 6.001;
        let mut wrong_directions = directions;
        wrong_directions[at] = oracle::WEST;
        assert!(!passes(wrong_costs, directions) && !passes(costs, wrong_directions), "cell {at}");
    }
}

#[test]
fn a_wrong_range_is_caught() {
    let passes = |range: &[(i32, f64)]| {
        let range: Vec<(Cell, f64)> = range.iter().map(|&(x, cost)| ((x, 0), cost)).collect();
        corridor().check_range(&Question { limit: Some(5.0), ..plain((1, 0), (1, 0)) }, Some(&range)).is_ok()
    };
    assert!(passes(&[(1, 0.0), (0, 1.0), (2, 1.0), (4, 5.0)]));
    assert!(!passes(&[(1, 0.0), (2, 1.0), (0, 1.0), (4, 5.0)]));
    assert!(!passes(&[(1, 0.0), (0, 1.0), (2, 1.0), (4, 4.0)]));
    assert!(!passes(&[(1, 0.0), (0, 1.0), (2, 1.0)]));
    assert!(!passes(&[(1, 0.0), (0, 1.0), (2, 1.0), (4, 5.0), (5, 6.0)]));
}

#[test]
fn doubt_is_allowed_only_along_one_way_joins() {
    let passes =
        |model: &Model, said| model.check_connected((5, 0), &model.outward((5, 0)), &[(0, 0)], |_| said).is_ok();
    let statuses = [Status::NoPath, Status::Unsure, Status::Found];
    assert_eq!(statuses.map(|said| passes(&corridor(), said)), [true, true, false]);
    let unlinked = Model::new(&[0, 0, 0, WALL, 0, 0], 6, 1, &walker(0));
    assert_eq!(statuses.map(|said| passes(&unlinked, said)), [true, false, false]);
}
