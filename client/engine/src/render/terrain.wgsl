@group(1) @binding(0) var heights: texture_2d<f32>;
@group(1) @binding(1) var first_shares: texture_2d<f32>;
@group(1) @binding(2) var second_shares: texture_2d<f32>;
// a: bareness.
@group(1) @binding(3) var tints: texture_2d<f32>;
// a: relief.
@group(1) @binding(4) var surfaces: texture_2d_array<f32>;
@group(1) @binding(5) var surface_sampler: sampler;

const CELLS = 16;
const CLIFF = 8;

// The corner of a patch's grid. `tile` is the patch's first corner, its side and its seams.
fn corner_of(index: u32, tile: vec4i) -> vec2i {
    let cell = vec2i(i32(index) % (CELLS + 1), i32(index) / (CELLS + 1));
    let seams = (vec4i(tile.w) & vec4i(1, 2, 4, 8)) != vec4i(0);
    let on_seam = seams & (cell.xxyy == vec4i(0, CELLS, 0, CELLS));
    let fitted = select(cell, cell & vec2i(-2), vec2<bool>(any(on_seam.zw), any(on_seam.xy)));
    return tile.xy + fitted * (tile.z / CELLS);
}

fn beyond_land(place: vec2f) -> f32 {
    let within = place - globals.land.xy;
    return length(max(max(-within, within - globals.land.zw), vec2f(0.0)));
}

fn height_at(corner: vec2i) -> f32 {
    let inside = clamp(corner - vec2i(globals.land.xy), vec2i(0), vec2i(globals.land.zw));
    let place = vec2f(corner);
    let swell = noise(place * 0.0017);
    let ridge = 1.0 - abs(swell.x - 0.5) * 4.0;
    let rise = smoothstep(0.0, 170.0, beyond_land(place)) * saturate(ridge * ridge * 0.45 + swell.w * 0.9 - 0.25);
    return textureLoad(heights, inside, 0).r + rise * globals.mountains;
}

fn normal_at(corner: vec2i, tile: vec4i) -> vec3f {
    let step = vec2i(tile.z / CELLS, 0);
    let east = height_at(corner + step) - height_at(corner - step);
    let south = height_at(corner + step.yx) - height_at(corner - step.yx);
    return normalize(vec3f(-east, 2.0 * f32(step.x), -south));
}

fn point_at(corner: vec2i) -> vec3f {
    return vec3f(f32(corner.x), height_at(corner), f32(corner.y));
}

fn on_land(place: vec2f) -> vec2f {
    return (place - globals.land.xy) / globals.land.zw;
}

@vertex
fn ground_caster_vertex(@builtin(vertex_index) index: u32, @location(0) tile: vec4i) -> @builtin(position) vec4f {
    return globals.world_to_sun * vec4f(point_at(corner_of(index, tile)), 1.0);
}

struct Ground {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) tint: vec4f,
    // How far it faces up, how far towards the sun, and how far it is outside the veil.
    @location(2) facing: vec3f,
    @location(3) shadow: vec3f,
    @location(4) air: vec3f,
}

@vertex
fn ground_vertex(@builtin(vertex_index) index: u32, @location(0) tile: vec4i) -> Ground {
    let corner = corner_of(index, tile);
    let point = point_at(corner);
    let normal = normal_at(corner, tile);
    let clip = globals.world_to_clip * vec4f(point, 1.0);
    var tint = textureSampleLevel(tints, clamped, on_land(point.xz), 0.0);
    // Far country is dappled with woods.
    let woods = smoothstep(0.42, 0.6, noise(point.xz * 0.011).y) * saturate(beyond_land(point.xz) * 0.1);
    tint *= mix(vec4f(1.0), vec4f(0.55, 0.7, 0.7, 1.0), woods);
    let facing = vec3f(normal.y, dot(normal, globals.towards_sun.xyz), beyond_veil(point.xz));
    return Ground(clip, point, tint, facing, in_shadow_map(point, normal, 0.03), air_at(point, clip));
}

fn greatest(first: vec4i, second: vec4i) -> i32 {
    let four = max(first, second);
    return max(max(four.x, four.y), max(four.z, four.w));
}

// The two textures with the largest shares, of which the one with more relief wins where they are about even.
fn painted(place: vec2f) -> vec4f {
    // Each share carries its layer's number in its lowest bits.
    let first = vec4i(textureSampleLevel(first_shares, clamped, on_land(place), 0.0) * 1024.0) * 8 + vec4i(0, 1, 2, 3);
    let second = vec4i(textureSampleLevel(second_shares, clamped, on_land(place), 0.0) * 1024.0) * 8 + vec4i(4, 5, 6, 7);
    let most = greatest(first, second);
    let next = greatest(select(first, vec4i(0), first == vec4i(most)), select(second, vec4i(0), second == vec4i(most)));
    let a = textureSample(surfaces, surface_sampler, place * globals.per_span, most & 7);
    let b = textureSample(surfaces, surface_sampler, place * globals.per_span, next & 7);
    let lead = f32((most >> 3u) - (next >> 3u)) / f32((most >> 3u) + (next >> 3u) + 1);
    return mix(a, b, saturate(0.5 - lead * 2.4 + (b.a - a.a) * 1.8));
}

@fragment
fn ground_fragment(in: Ground) -> @location(0) vec4f {
    var tint = in.tint;
    let top = painted(in.point.xz);
    // Strata lie level, so the cliff's texture may stretch along a face without harm.
    let side = vec2f(in.point.x * 0.9 + in.point.z * 0.6, in.point.y * -1.7) * globals.per_span;
    let cliff = textureSample(surfaces, surface_sampler, side, CLIFF);
    let bareness = max(tint.a, (0.94 - in.facing.x) * 4.6);
    let bare = saturate((bareness - 0.5) * 5.0 + (cliff.a - top.a) * 1.6 + 0.5) * saturate(bareness * 8.0);
    var colour = mix(top.rgb * tint.rgb * 2.0, cliff.rgb, bare);

    let wet = saturate(1.0 - (in.point.y - globals.deep.w) * 14.0 + (0.5 - top.a));
    colour *= 1.0 - wet * vec3f(0.24, 0.22, 0.2);
    let sun = max(in.facing.y, 0.0) * sunshine(in.shadow);
    colour *= ambient_on(vec3f(0.0, in.facing.x, 0.0)) + globals.sunlight.rgb * sun;

    // Hidden land has a map's contour lines, and a dashed line marks the edge of the veil.
    let level = in.point.y * 1.6 + 0.31;
    let contour = saturate(1.0 - abs(fract(level) - 0.5) / max(fwidth(level) * 1.1, 1e-4));
    colour *= 1.0 - contour * saturate(1.0 - in.air.x * 3.0) * 0.45 * saturate(1.5 - fwidth(level) * 6.0);
    let border = saturate((0.09 - abs(in.facing.z)) * 25.0) * step(fract((in.point.x + in.point.z) * 0.8), 0.6);
    colour = mix(colour, vec3f(0.95, 0.9, 0.75), border * 0.7);
    return vec4f(through_air(colour, in.air), 1.0);
}

