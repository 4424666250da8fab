// An array of windows.wgsl that is also written, with store_NAME().
// Arguments: NAME, type, group, first binding / 10, log2 of the rows in a part, row bytes.

#include "render/scene/windows.wgsl" $1 $2 read_write $3 $4 $5 $6

fn store_$1(index: u32, value: $2) {
#if WINDOWS
    let row = index & ((1u << $5u) - 1u);
    switch index >> $5u {
        case 0u: { $1_0[row] = value; }
        case 1u: { $1_1[row] = value; }
        case 2u: { $1_2[row] = value; }
        case 3u: { $1_3[row] = value; }
        case 4u: { $1_4[row] = value; }
        case 5u: { $1_5[row] = value; }
        case 6u: { $1_6[row] = value; }
        default: { $1_7[row] = value; }
    }
#else
    $1[index] = value;
#endif
}
