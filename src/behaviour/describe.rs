//! Users' own values, as the window shows them.

use bevy::{prelude::*, reflect::ReflectRef};

use crate::{
    grid::Share,
    words::{name_as_title, number},
};

fn fields(value: &dyn PartialReflect) -> Option<Vec<&dyn PartialReflect>> {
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

pub(crate) fn in_words(value: &dyn PartialReflect) -> String {
    match (value.reflect_ref(), fields(value).as_deref()) {
        (ReflectRef::Enum(variant), Some([])) => variant.variant_name().to_lowercase(),
        (_, Some([])) => "yes".into(),
        (_, Some(fields)) => fields.iter().map(|&field| in_words(field)).collect::<Vec<_>>().join(", "),
        (_, None) => (value.try_downcast_ref::<Share>().map(Share::to_string))
            .or_else(|| {
                value.try_downcast_ref::<bool>().map(|&holds| if holds { "yes" } else { "no" }.into())
            })
            .or_else(|| value.try_downcast_ref::<String>().cloned())
            .or_else(|| as_number(value).map(number))
            .unwrap_or("…".into()),
    }
}

/// A row for each field of `value`, or one under `name` if its fields have no names.
pub(crate) fn fields_in_words(name: &str, value: &dyn PartialReflect) -> Vec<(String, String)> {
    let ReflectRef::Struct(fields) = value.reflect_ref() else {
        return vec![(name_as_title(name), in_words(value))];
    };
    let row = |index| Some((name_as_title(fields.name_at(index)?), in_words(fields.field_at(index)?)));
    (0..fields.field_len()).filter_map(row).collect()
}
