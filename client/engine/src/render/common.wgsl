// What every shader starts with.

struct Globals {
    world_to_clip: mat4x4f,
    // w: the distance from the eye to the focus.
    eye: vec4f,
    // w: seconds.
    towards_sun: vec4f,
    sunlight: vec4f,
    skylight: vec4f,
    bounce: vec4f,
    haze: vec4f,
    veiled: vec4f,
    shallow: vec4f,
    deep: vec4f,
    // One over the land's width and depth, one over the span of the detail texture, and the water level.
    land: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var clamped: sampler;
@group(0) @binding(2) var tiled: sampler;
@group(0) @binding(3) var veil: texture_2d<f32>;
@group(0) @binding(4) var ground_colours: texture_2d<f32>;
@group(0) @binding(5) var detail: texture_2d<f32>;

const LUMA = vec3f(0.3, 0.55, 0.15);

fn light_on(normal: vec3f) -> vec3f {
    let ambient = mix(globals.bounce.rgb, globals.skylight.rgb, normal.y * 0.5 + 0.5);
    return ambient + globals.sunlight.rgb * max(dot(normal, globals.towards_sun.xyz), 0.0);
}

// How much lies between the eye and a point: x is the veil, from 0 (hidden) to 1 (clear), and y the haze.
fn air_at(point: vec3f) -> vec2f {
    let on_land = point.xz * globals.land.xy;
    let is_beyond = any(abs(on_land - 0.5) > vec2f(0.5001));
    let clear = max(textureSampleLevel(veil, clamped, on_land, 0.0).r, f32(is_beyond));
    let beyond_focus = distance(point, globals.eye.xyz) / globals.eye.w - 0.95;
    return vec2f(clear, clamp(beyond_focus * 0.3, 0.0, 0.75));
}

fn through_air(colour: vec3f, air: vec2f) -> vec3f {
    let grey = dot(colour, LUMA);
    let hidden = mix(globals.veiled.rgb * (0.25 + 1.3 * grey), colour * 0.45, 0.35);
    let dimmed = mix(vec3f(grey), colour, 0.6) * vec3f(0.66, 0.67, 0.68);
    let seen = mix(mix(hidden, dimmed, saturate(air.x * 2.0)), colour, saturate(air.x * 2.0 - 1.0));
    return mix(seen, globals.haze.rgb, air.y * (0.4 + 0.6 * air.x));
}
