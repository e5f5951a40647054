const DISC = 0u;
const RING = 1u;
const BAR = 2u;

// Sprites move this far towards the eye, so that uneven ground does not cut those that lie on it.
const LIFT = 0.15;

struct Sprite {
    @location(0) centre: vec3f,
    @location(1) across: vec3f,
    @location(2) along: vec3f,
    @location(3) colour: vec4f,
    @location(4) shape: u32,
    @location(5) parameter: f32,
}

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    @location(1) @interpolate(flat, either) colour: vec4f,
    @location(2) @interpolate(flat, either) shape: u32,
    @location(3) @interpolate(flat, either) parameter: f32,
}

@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32, sprite: Sprite) -> Corner {
    let place = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let position = sprite.centre + sprite.across * place.x + sprite.along * place.y;
    var clip = globals.world_to_clip * vec4f(position + normalize(globals.eye.xyz - position) * LIFT, 1.0);
    if sprite.shape == BAR {
        clip.z = 0.0;
    }
    return Corner(clip, place, sprite.colour, sprite.shape, sprite.parameter);
}

@fragment
fn sprite_fragment(in: Corner) -> @location(0) vec4f {
    let pixel = fwidth(in.place);
    let edge = max(pixel.x, pixel.y);
    let inside = 1.0 - length(in.place);
    if in.shape == DISC {
        return vec4f(in.colour.rgb, in.colour.a * smoothstep(0.0, max(in.parameter, edge), inside));
    }
    if in.shape == RING {
        let within_line = min(inside, max(in.parameter, edge * 1.5) - inside + edge * 0.5);
        return vec4f(in.colour.rgb, in.colour.a * saturate(within_line / edge));
    }
    let coloured = all(abs(in.place) < 1.0 - pixel) && in.place.x < in.parameter * 2.0 - 1.0;
    return vec4f(select(vec3f(0.1, 0.07, 0.05), in.colour.rgb, coloured), in.colour.a);
}
