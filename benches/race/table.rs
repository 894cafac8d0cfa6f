//! Markdown tables of measurements.

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Lower is better.
    Amount,
    /// Higher is better.
    Ratio,
}

struct Column {
    heading: String,
    kind: Kind,
    /// By row; `None`, or nothing at the end, where there is no measurement.
    values: Vec<Option<f64>>,
}

impl Column {
    fn present(&self) -> impl Iterator<Item = f64> {
        self.values.iter().flatten().copied()
    }

    fn mean(&self) -> f64 {
        geometric_mean(&self.present().collect::<Vec<_>>())
    }

    fn worst(&self) -> Option<f64> {
        self.present().reduce(if self.kind == Kind::Ratio { f64::min } else { f64::max })
    }

    fn show(&self, value: Option<f64>) -> String {
        value.map_or("-".into(), |value| figure(value) + if self.kind == Kind::Ratio { "x" } else { "" })
    }
}

/// Filled a row at a time. A column comes into being when its heading is first used.
pub struct Table {
    row_heading: &'static str,
    rows: Vec<String>,
    columns: Vec<Column>,
}

impl Table {
    pub fn new(row_heading: &'static str) -> Self {
        Self { row_heading, rows: Vec::new(), columns: Vec::new() }
    }

    pub fn row(&mut self, name: &str) -> &mut Self {
        self.rows.push(name.into());
        self
    }

    pub fn amount(&mut self, heading: &str, value: impl Into<Option<f64>>) -> &mut Self {
        self.put(heading, Kind::Amount, value.into())
    }

    pub fn ratio(&mut self, heading: &str, value: impl Into<Option<f64>>) -> &mut Self {
        self.put(heading, Kind::Ratio, value.into())
    }

    fn put(&mut self, heading: &str, kind: Kind, value: Option<f64>) -> &mut Self {
        let place = self.columns.iter().position(|column| column.heading == heading).unwrap_or_else(|| {
            self.columns.push(Column { heading: heading.into(), kind, values: Vec::new() });
            self.columns.len() - 1
        });
        let values = &mut self.columns[place].values;
        values.resize(self.rows.len() - 1, None);
        values.push(value);
        self
    }

    /// Prints the rows alone.
    pub fn print(&self, caption: &str) {
        self.print_rows(caption);
        println!();
    }

    /// Prints the rows, then each column's geometric mean and worst.
    pub fn print_with_summary(&self, caption: &str) {
        self.print_rows(caption);
        // A mean of amounts over only some rows would invite a false comparison with its neighbours.
        self.print_line("**geometric mean**", |column| {
            let comparable = column.kind == Kind::Ratio || column.present().count() == self.rows.len();
            column.show((comparable && column.worst().is_some()).then(|| column.mean()))
        });
        self.print_line("**worst**", |column| column.show(column.worst()));
        println!();
    }

    fn print_rows(&self, caption: &str) {
        println!("{caption}\n");
        self.print_line(self.row_heading, |column| column.heading.clone());
        self.print_line("---", |_| "---:".into());
        for (row, name) in self.rows.iter().enumerate() {
            self.print_line(name, |column| column.show(column.values.get(row).copied().flatten()));
        }
    }

    fn print_line(&self, first: &str, cell: impl Fn(&Column) -> String) {
        println!("| {first} | {} |", self.columns.iter().map(cell).collect::<Vec<_>>().join(" | "));
    }
}

/// About three significant digits, with commas between thousands.
pub fn figure(value: f64) -> String {
    if value >= 999.5 {
        let whole = value.round() as u64;
        format!("{},{:03}", figure((whole / 1000) as f64), whole % 1000)
    } else if value >= 99.95 || value.fract() == 0.0 {
        format!("{value:.0}")
    } else {
        format!("{value:.*}", 1 + usize::from(value < 9.995) + usize::from(value < 0.1))
    }
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
