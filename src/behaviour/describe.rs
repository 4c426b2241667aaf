//! Users' own values, as the window shows them and as tables hold them.

use bevy::{prelude::*, reflect::ReflectRef};

use crate::{
    grid::Share,
    words::{name_as_title, number},
};

pub(crate) fn fields(value: &dyn PartialReflect) -> Option<Vec<&dyn PartialReflect>> {
    match value.reflect_ref() {
        ReflectRef::TupleStruct(fields) => Some(fields.iter_fields().collect()),
        ReflectRef::Struct(fields) => (0..fields.field_len()).map(|index| fields.field_at(index)).collect(),
        ReflectRef::Enum(variant) => (0..variant.field_len()).map(|index| variant.field_at(index)).collect(),
        _ => None,
    }
}

/// The value as one number, if it is one, or wraps one, or is an enum variant with no fields.
pub(crate) fn as_number(value: &dyn PartialReflect) -> Option<f64> {
    macro_rules! number_in {
        ($($type:ty),*) => { None$(.or_else(|| value.try_downcast_ref::<$type>().map(|&held| held as f64)))* };
    }
    match (value.reflect_ref(), fields(value).as_deref()) {
        (_, Some(&[only])) => as_number(only),
        (ReflectRef::Enum(variant), Some([])) => Some(variant.variant_index() as f64),
        (_, Some(_)) => None,
        (_, None) => number_in!(u32, f32, f64, u8, u16, u64, usize, i8, i16, i32, i64)
            .or_else(|| value.try_downcast_ref::<Share>().map(|share| share.fraction()))
            .or_else(|| value.try_downcast_ref::<bool>().map(|&holds| u8::from(holds).into())),
    }
}

/// As [`as_number`], except for an absent `Option` or a number that is not finite.
pub(crate) fn present_number(value: &dyn PartialReflect) -> Option<f64> {
    as_number(value).filter(|number| number.is_finite() && !is_absent(value))
}

pub(crate) fn is_absent(value: &dyn PartialReflect) -> bool {
    value.reflect_type_ident() == Some("Option") && fields(value).is_some_and(|fields| fields.is_empty())
}

/// What sort of thing some values of one type are, for a chart or a map of them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scale {
    Numbers,
    Shares,
    Names,
}

impl Scale {
    pub(crate) fn of<'a>(mut values: impl Iterator<Item = &'a dyn PartialReflect>) -> Self {
        let Some(value) = values.find(|&value| !is_absent(value)) else { return Self::Numbers };
        let is_enum = matches!(value.reflect_ref(), ReflectRef::Enum(_))
            && value.reflect_type_ident() != Some("Option");
        match in_words(value) {
            _ if is_enum || as_number(value).is_none() => Self::Names,
            // Such as "yes", or an enum inside a wrapper.
            words if words.starts_with(char::is_alphabetic) && present_number(value).is_some() => Self::Names,
            words if words.ends_with('%') => Self::Shares,
            _ => Self::Numbers,
        }
    }
}

pub(crate) fn in_words(value: &dyn PartialReflect) -> String {
    match (value.reflect_ref(), fields(value).as_deref()) {
        (ReflectRef::Enum(variant), Some([])) => variant.variant_name().to_lowercase(),
        (_, Some([])) => "yes".into(),
        (_, Some(fields)) => listed(fields.iter().copied()),
        (ReflectRef::Array(items), _) if items.len() <= 6 => listed(items.iter()),
        (ReflectRef::List(items), _) if items.len() <= 6 => listed(items.iter()),
        (_, None) => (value.try_downcast_ref::<Share>().map(Share::to_string))
            .or_else(|| {
                value.try_downcast_ref::<bool>().map(|&holds| if holds { "yes" } else { "no" }.into())
            })
            .or_else(|| value.try_downcast_ref::<String>().cloned())
            .or_else(|| as_number(value).map(number))
            .unwrap_or("…".into()),
    }
}

fn listed<'a>(values: impl Iterator<Item = &'a dyn PartialReflect>) -> String {
    values.map(in_words).collect::<Vec<_>>().join(", ")
}

/// A row for each field of `value`, or one under `name` if its fields have no names.
pub(crate) fn fields_in_words(name: &str, value: &dyn PartialReflect) -> Vec<(String, String)> {
    let ReflectRef::Struct(fields) = value.reflect_ref() else {
        return vec![(name_as_title(name), in_words(value))];
    };
    let row = |index| Some((name_as_title(fields.name_at(index)?), in_words(fields.field_at(index)?)));
    (0..fields.field_len()).filter_map(row).collect()
}

/// The value as a cell of a table, with every digit kept. Several parts are separated by spaces.
pub(crate) fn as_cell(value: &dyn PartialReflect, name_of: &dyn Fn(Entity) -> String) -> String {
    macro_rules! spelt_as {
        ($($type:ty),*) => { None$(.or_else(|| value.try_downcast_ref::<$type>().map(<$type>::to_string)))* };
    }
    let joined = |parts: &mut dyn Iterator<Item = &dyn PartialReflect>| {
        parts.map(|part| as_cell(part, name_of)).collect::<Vec<_>>()
    };
    let is_option = value.reflect_type_ident() == Some("Option");
    let parts = match (value.reflect_ref(), fields(value)) {
        (ReflectRef::Enum(variant), Some(fields)) if !is_option => {
            [vec![variant.variant_name().to_lowercase()], joined(&mut fields.into_iter())].concat()
        }
        (_, Some(fields)) if fields.is_empty() && !is_option => vec!["true".into()],
        (_, Some(fields)) => joined(&mut fields.into_iter()),
        (ReflectRef::Tuple(parts), _) => joined(&mut parts.iter_fields()),
        (ReflectRef::List(items), _) => joined(&mut items.iter()),
        (ReflectRef::Array(items), _) => joined(&mut items.iter()),
        (ReflectRef::Set(items), _) => sorted(joined(&mut items.iter())),
        (ReflectRef::Map(items), _) => {
            sorted(items.iter().map(|(key, it)| joined(&mut [key, it].into_iter()).join("=")).collect())
        }
        _ => {
            let plain =
                spelt_as!(u32, f32, f64, u8, u16, u64, u128, usize, i8, i16, i32, i64, i128, isize, bool)
                    .or_else(|| spelt_as!(String, &'static str, std::borrow::Cow<'static, str>, char))
                    .or_else(|| value.try_downcast_ref::<Share>().map(|share| share.fraction().to_string()))
                    .or_else(|| value.try_downcast_ref::<Entity>().map(|&entity| name_of(entity)));
            return plain.unwrap_or_else(|| format!("{value:?}"));
        }
    };
    parts.join(" ")
}

/// Sets and maps have no order of their own.
fn sorted(mut parts: Vec<String>) -> Vec<String> {
    parts.sort_unstable();
    parts
}
