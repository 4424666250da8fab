// An array that may be larger than one storage binding, read with load_NAME(). Under WINDOWS it is
// bound in eight parts, each of which fits the 128 MiB that every adapter allows.
// Arguments: NAME, type, access, group, first binding / 10, log2 of the rows in a part, row bytes.

#if WINDOWS
@group($4) @binding($50) var<storage, $3> $1_0: array<$2>; // window 0 of $1, $6 $7
@group($4) @binding($51) var<storage, $3> $1_1: array<$2>; // window 1 of $1, $6 $7
@group($4) @binding($52) var<storage, $3> $1_2: array<$2>; // window 2 of $1, $6 $7
@group($4) @binding($53) var<storage, $3> $1_3: array<$2>; // window 3 of $1, $6 $7
@group($4) @binding($54) var<storage, $3> $1_4: array<$2>; // window 4 of $1, $6 $7
@group($4) @binding($55) var<storage, $3> $1_5: array<$2>; // window 5 of $1, $6 $7
@group($4) @binding($56) var<storage, $3> $1_6: array<$2>; // window 6 of $1, $6 $7
@group($4) @binding($57) var<storage, $3> $1_7: array<$2>; // window 7 of $1, $6 $7

fn load_$1(index: u32) -> $2 {
    let row = index & ((1u << $6u) - 1u);
    switch index >> $6u {
        case 0u: { return $1_0[row]; }
        case 1u: { return $1_1[row]; }
        case 2u: { return $1_2[row]; }
        case 3u: { return $1_3[row]; }
        case 4u: { return $1_4[row]; }
        case 5u: { return $1_5[row]; }
        case 6u: { return $1_6[row]; }
        default: { return $1_7[row]; }
    }
}
#else
@group($4) @binding($50) var<storage, $3> $1: array<$2>;

fn load_$1(index: u32) -> $2 {
    return $1[index];
}
#endif
