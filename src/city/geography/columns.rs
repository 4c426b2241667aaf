//! A column of a map's properties, read as counts of people or as the names of zones.

use std::collections::BTreeSet;

/// More people than live on Earth. A larger number is a code or an area.
const MOST_PEOPLE: f64 = 1e10;

/// One property of the features.
#[derive(Clone, Debug, Default)]
pub(super) struct Column {
    pub name: String,
    /// The values that are not blank, end to end. One string takes far less memory than one for each.
    text: String,
    /// The zone of each value, and where the value ends in `text`.
    ends: Vec<(u32, u32)>,
}

impl Column {
    pub fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// Adds a value, given as JSON. Zones come in order, and only a zone's first value is kept.
    pub fn add(&mut self, zone: usize, json: &str) {
        let unquoted = json.starts_with('"').then(|| serde_json::from_str::<String>(json).ok()).flatten();
        let value = unquoted.as_deref().unwrap_or(json).trim();
        if json != "null" && !value.is_empty() && self.ends.last().is_none_or(|end| end.0 != zone as u32) {
            self.text.push_str(value);
            self.ends.push((zone as u32, self.text.len() as u32));
        }
    }

    /// Each zone that has a value, with the value.
    pub fn values(&self) -> impl ExactSizeIterator<Item = (usize, &str)> {
        let mut start = 0;
        self.ends.iter().map(move |&(zone, end)| {
            (zone as usize, &self.text[std::mem::replace(&mut start, end as usize)..end as usize])
        })
    }

    /// The total, if this looks like a column of counts. It may have a few bad values, so that a
    /// user who picks it is told which they are.
    pub fn total(&self) -> Option<f64> {
        let is_padded = |value: &str| matches!(value.as_bytes(), [b'0', b'0'..=b'9', ..]);
        let is_code = self.rank_as_names().is_some() || self.values().any(|(_, value)| is_padded(value));
        let counts: Vec<f64> = self.values().filter_map(|(_, value)| count(value).ok()).collect();
        (!is_code && 2 * counts.len() > self.ends.len()).then(|| counts.iter().sum())
    }

    /// How likely the column's own name makes it to hold the names of zones. 0 is the likeliest.
    pub fn rank_as_names(&self) -> Option<usize> {
        const WHOLE: [&str; 14] = [
            "name", "geoid", "id", "tract", "namelsad", "tractce", "fips", "gisjoin", "zone", "code", "nom",
            "naam", "fid", "objectid",
        ];
        let name = self.name.to_lowercase();
        // The US adds the year, as in GEOID20. The UK puts it before NM or CD, as in LSOA21CD.
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let is_british = |end| name.strip_suffix(end).is_some_and(|rest| rest.ends_with(char::is_numeric));
        let has_ending = ["_name", "_id", "_code"].iter().any(|end| stem.ends_with(end))
            || ["nm", "cd"].into_iter().any(is_british);
        WHOLE.iter().position(|&whole| whole == stem).or(has_ending.then_some(WHOLE.len()))
    }

    /// The values, if each of the `zones` has one of its own.
    pub fn as_names(&self, zones: usize) -> Option<Vec<String>> {
        let distinct: BTreeSet<&str> = self.values().map(|(_, value)| value).collect();
        let is_usable = distinct.len() == zones && !self.text.contains(char::is_control);
        is_usable.then(|| self.values().map(|(_, value)| value.to_owned()).collect())
    }
}

/// The number of people that `value` stands for, or what is wrong with it.
pub(super) fn count(value: &str) -> Result<f64, &'static str> {
    let number = match value.contains(',') {
        true if has_thousands(value) => value.replace(',', "").parse(),
        true => return Err("is not a count: write decimals with a point"),
        false => value.parse::<f64>(),
    };
    match number {
        Ok(number) if (0.0..=MOST_PEOPLE).contains(&number) => Ok(number.abs()),
        Ok(number) if number < 0.0 => {
            Err("is below 0: if it marks a missing count, replace it with 0 or null")
        }
        Ok(number) if number > 0.0 => Err("is too large to be a count of people"),
        _ => Err("is not a count: replace it with a number, or with null for nobody"),
    }
}

/// Whether the commas of `value` are where those of thousands would be.
fn has_thousands(value: &str) -> bool {
    let (whole, fraction) = value.split_once('.').unwrap_or((value, ""));
    let mut groups = whole.split(',');
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3)
        && !fraction.contains(',')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_counts_as_tables_write_them() {
        let counts = [("12", 12.0), ("12.0", 12.0), ("0.5", 0.5), ("1e3", 1e3), ("1,234,567.5", 1_234_567.5)];
        for (value, people) in counts {
            assert_eq!(count(value), Ok(people), "{value}");
        }
    }

    #[test]
    fn refuses_what_is_not_a_count() {
        for value in ["-1", "NaN", "inf", "1e99", "many", "true", "12,5", "0,123", "1234,567", "1.234,567"] {
            assert!(count(value).is_err(), "{value}");
        }
    }
}
