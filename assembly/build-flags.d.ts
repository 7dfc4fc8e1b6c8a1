/** Defined by the `tapped` target of asconfig.json alone. */
declare const WITH_TAPS: i32;
