// What every shader shares. A software renderer runs both arms of every `if` that is not on a constant, and pays for
// each texture sample, so low quality keeps its samples few and does what it can at the vertices.

const LOW = QUALITY == 0;
const HIGH = QUALITY == 2;

struct Globals {
    world_to_clip: mat4x4f,
    world_to_sun: mat4x4f,
    // w: the distance from the eye to the focus.
    eye: vec4f,
    // w: seconds.
    towards_sun: vec4f,
    // w: the size of a texel of the shadow map, in the world.
    sunlight: vec4f,
    // w: the same, in the map.
    skylight: vec4f,
    bounce: vec4f,
    haze: vec4f,
    // w: whether there are clouds.
    zenith: vec4f,
    // w: the veil outside its own squares.
    veiled: vec4f,
    shallow: vec4f,
    // w: the water level.
    deep: vec4f,
    // The terrain's origin and size, which is nothing if there is none.
    land: vec4f,
    veil_size: vec2f,
    per_span: f32,
    mountains: f32,
    pixels: vec4f,
    // These reach the edge of the view, at a depth of one.
    right: vec4f,
    up: vec4f,
    forward: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var clamped: sampler;
@group(0) @binding(2) var tiled: sampler;
@group(0) @binding(3) var comparing: sampler_comparison;
@group(0) @binding(4) var veil: texture_2d<f32>;
@group(0) @binding(5) var noises: texture_2d<f32>;
@group(0) @binding(6) var shadow_map: texture_depth_2d;

const LUMA = vec3f(0.3, 0.55, 0.15);
const WIND = vec2f(0.86, 0.51);

fn seconds() -> f32 {
    return globals.towards_sun.w;
}

// Clouds in x and y, and gentler swells in z and w. It repeats after one unit.
fn noise(at: vec2f) -> vec4f {
    return textureSampleLevel(noises, tiled, at, 0.0);
}

fn ambient_on(normal: vec3f) -> vec3f {
    return mix(globals.bounce.rgb, globals.skylight.rgb, normal.y * 0.5 + 0.5);
}

fn sunlight_on(normal: vec3f) -> vec3f {
    return globals.sunlight.rgb * max(dot(normal, globals.towards_sun.xyz), 0.0);
}

// Where to look in the shadow map. The point is moved off its surface, so that the surface does not shade itself.
fn in_shadow_map(point: vec3f, normal: vec3f, clearance: f32) -> vec3f {
    let texel = max(globals.sunlight.w, select(0.0, globals.eye.w * 0.0011, !LOW));
    let moved = point + normal * texel * 1.2 + globals.towards_sun.xyz * (texel + clearance);
    let clip = globals.world_to_sun * vec4f(moved, 1.0);
    return vec3f(clip.xy * vec2f(0.5, -0.5) + 0.5, clip.z);
}

fn shadow_tap(at: vec3f, step: vec2f) -> f32 {
    return textureSampleCompareLevel(shadow_map, comparing, at.xy + step * globals.skylight.w, at.z);
}

// From 0 in shadow to 1 in the sun. Shadows fade out at the edge of their map.
fn sunshine(at: vec3f) -> f32 {
    var sum = 0.0;
    if LOW {
        sum = shadow_tap(at, vec2f(0.0));
    } else if HIGH {
        for (var tap = 0.5; tap < 12.0; tap += 1.0) {
            sum += shadow_tap(at, vec2f(cos(tap * 2.4), sin(tap * 2.4)) * sqrt(tap)) / 12.0;
        }
    } else {
        sum = (shadow_tap(at, vec2f(1.1, 0.4)) + shadow_tap(at, vec2f(-0.4, 1.1))
            + shadow_tap(at, vec2f(-1.1, -0.4)) + shadow_tap(at, vec2f(0.4, -1.1))) / 4.0;
    }
    let from_middle = abs(at.xy - 0.5);
    return max(sum, saturate((max(from_middle.x, from_middle.y) - 0.475) * 40.0));
}

// How far a place is outside the veil's squares. It is negative inside.
fn beyond_veil(place: vec2f) -> f32 {
    let out = max(-place, place - globals.veil_size);
    return select(max(out.x, out.y), 1e4, globals.veil_size.x == 0.0);
}

// What lies between the eye and a point: the veil, from 0 (hidden) to 1 (clear), the haze, and the light that is left
// after the shade of clouds and of the picture's corners, and the mist that drifts over hidden land.
fn air_at(point: vec3f, clip: vec4f) -> vec3f {
    let drift = noise((point.xz - WIND * seconds() * 0.5) * 0.009);
    let known = textureSampleLevel(veil, clamped, point.xz / max(globals.veil_size, vec2f(1.0)), 0.0).r;
    let beyond = beyond_veil(point.xz);
    let clear = mix(known, globals.veiled.w, saturate(beyond / 9.0));
    let depth = max(distance(point, globals.eye.xyz) - globals.eye.w * 1.1, 0.0);
    let haze = 1.0 - exp(-depth / (globals.eye.w * 3.0 + 130.0));
    let off_centre = clip.xy / max(clip.w, 0.01);
    let outdoors = f32(globals.land.z > 0.0);
    let dimming = min(dot(off_centre, off_centre), 2.0) * 0.06 + smoothstep(0.5, 0.68, drift.x) * 0.09;
    let mist = (drift.y - 0.5) * saturate(1.0 - clear * 2.0) * 0.7;
    return vec3f(clear, haze, 1.0 + mist - dimming * outdoors);
}

// Hidden land lies in moonlight, and remembered land in dusk.
fn through_air(colour: vec3f, air: vec3f) -> vec3f {
    let grey = dot(colour, LUMA);
    let hidden = globals.veiled.rgb * (0.28 + 1.45 * grey) + (colour - grey) * 0.15;
    let dimmed = mix(vec3f(grey), colour, 0.62) * vec3f(0.64, 0.69, 0.78);
    let seen = mix(mix(hidden, dimmed, saturate(air.x * 2.0)), colour, saturate(air.x * 2.0 - 1.0));
    // The middle distance is bluer than the horizon.
    let haze = mix(globals.haze.rgb, globals.zenith.rgb, 0.4 * (1.0 - air.y));
    return mix(seen * air.z, haze, air.y * mix(air.y, 1.0, 0.3 + air.x * 0.7));
}

fn sky_towards(direction: vec3f) -> vec3f {
    let up = max(direction.y, 0.0);
    return mix(globals.zenith.rgb, globals.haze.rgb, exp(-up * 5.0));
}

