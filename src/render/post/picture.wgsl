// The picture as the forward pass left it.

#if MULTISAMPLED
@group(0) @binding(0) var picture: texture_multisampled_2d<f32>;
#else
@group(0) @binding(0) var picture: texture_2d<f32>;
#endif

const SAMPLES = select(1, 4, MULTISAMPLED);
