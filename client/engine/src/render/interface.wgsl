@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
}

@vertex
fn corner(@location(0) place: vec2f, @location(1) uv: vec2f, @location(2) colour: vec4f) -> Corner {
    return Corner(vec4f(place, 0.0, 1.0), uv, colour);
}

@fragment
fn textured(in: Corner) -> @location(0) vec4f {
    return in.colour * textureSampleLevel(picture, filtering, in.uv, 0.0);
}

@fragment
fn plain(in: Corner) -> @location(0) vec4f {
    return in.colour;
}
