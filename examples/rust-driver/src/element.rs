//! Elements as the protocol carries them: little-endian bytes, in hexadecimal.

pub trait Element: Copy + Default + PartialEq + std::fmt::Debug {
    const NAME: &'static str;
    fn from_bytes(bytes: &[u8]) -> Self;
    fn to_bytes(self) -> Vec<u8>;
    fn plus(self, other: Self) -> Self;
}

macro_rules! element {
    ($type:ty, $name:literal, $plus:expr) => {
        impl Element for $type {
            const NAME: &'static str = $name;
            fn from_bytes(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("a whole element"))
            }
            fn to_bytes(self) -> Vec<u8> {
                self.to_le_bytes().to_vec()
            }
            fn plus(self, other: Self) -> Self {
                $plus(self, other)
            }
        }
    };
}

element!(u8, "uint8", u8::wrapping_add);
element!(i64, "int64", i64::wrapping_add);
element!(f32, "float32", std::ops::Add::add);

pub fn decode<T: Element>(hex: &str) -> Vec<T> {
    let byte = |i: usize| u8::from_str_radix(&hex[i..i + 2], 16).expect("hexadecimal data");
    let bytes: Vec<u8> = (0..hex.len()).step_by(2).map(byte).collect();
    bytes.chunks(size_of::<T>()).map(T::from_bytes).collect()
}

pub fn encode<T: Element>(elements: &[T]) -> String {
    let bytes = elements.iter().flat_map(|element| element.to_bytes());
    bytes.map(|byte| format!("{byte:02x}")).collect()
}
