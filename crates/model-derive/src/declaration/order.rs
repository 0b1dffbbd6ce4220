//! The order in which computed values are worked out.

use super::Field;
use syn::{Error, Result};

/// Every index, each after those that it depends on. A cycle is an error.
pub(crate) fn dependencies_first(fields: &[Field]) -> Result<Vec<usize>> {
    let mut order = Vec::new();
    for index in 0..fields.len() {
        visit(index, fields, &mut Vec::new(), &mut order)?;
    }
    Ok(order)
}

/// Adds a field to `order` after its inputs. `path` has the fields that wait for it.
fn visit(
    index: usize,
    fields: &[Field],
    path: &mut Vec<usize>,
    order: &mut Vec<usize>,
) -> Result<()> {
    if let Some(start) = path.iter().position(|&open| open == index) {
        let cycle: Vec<_> = path[start..]
            .iter()
            .chain([&index])
            .map(|&step| fields[step].label())
            .collect();
        let message = format!("`{}` depends on itself: {}", cycle[0], cycle.join(" -> "));
        return Err(Error::new(fields[index].name.span(), message));
    }
    if !order.contains(&index) {
        path.push(index);
        for &input in &fields[index].inputs {
            visit(input, fields, path, order)?;
        }
        path.pop();
        order.push(index);
    }
    Ok(())
}
