//! Ridge regression by the normal equations.

pub(crate) struct Regression {
    /// The lower triangle of the sum of each row times itself.
    squares: Vec<f64>,
    /// The sum of each row times its outcome.
    pub(crate) products: Vec<f64>,
}

impl Regression {
    pub(crate) fn new(size: usize) -> Self {
        Self { squares: vec![0.0; size * size], products: vec![0.0; size] }
    }

    pub(crate) fn add_square(&mut self, row: &[f32], weight: f64) {
        let lines = self.squares.chunks_mut(row.len()).zip(row).enumerate();
        for (index, (line, &own)) in lines.filter(|(_, (_, own))| **own != 0.0) {
            let own = weight * f64::from(own);
            for (sum, &other) in line[..=index].iter_mut().zip(row) {
                *sum += own * f64::from(other);
            }
        }
    }

    pub(crate) fn add_product(&mut self, row: &[f32], outcome: f64) {
        self.products.iter_mut().zip(row).for_each(|(sum, &x)| *sum += outcome * f64::from(x));
    }

    /// Weighs down all that was added so far.
    pub(crate) fn fade(&mut self, kept: f64) {
        self.squares.iter_mut().chain(&mut self.products).for_each(|sum| *sum *= kept);
    }

    /// The coefficients, by Cholesky's method.
    pub(crate) fn solve(&self, ridge: f64) -> Vec<f64> {
        let size = self.products.len();
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let mut root: Vec<Vec<f64>> = Vec::new();
        let mut solution = Vec::new();
        for index in 0..size {
            let squares = &self.squares[index * size..];
            let mut line = Vec::with_capacity(index + 1);
            for (column, earlier) in root.iter().enumerate() {
                line.push((squares[column] - dot(&line, earlier)) / earlier[column]);
            }
            let diagonal = (squares[index] + ridge - dot(&line, &line)).max(ridge).sqrt();
            solution.push((self.products[index] - dot(&line, &solution)) / diagonal);
            line.push(diagonal);
            root.push(line);
        }
        for (index, line) in root.iter().enumerate().rev() {
            let value = solution[index] / line[index];
            solution[index] = value;
            solution[..index].iter_mut().zip(line).for_each(|(rest, x)| *rest -= value * x);
        }
        solution
    }
}
