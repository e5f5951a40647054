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
    // Low quality reads the shares at the corners, and not at every pixel.
    @location(5) first: vec4f,
    @location(6) second: vec4f,
}

fn shares_at(place: vec2f) -> mat2x4f {
    let at = on_land(place);
    return mat2x4f(textureSampleLevel(first_shares, clamped, at, 0.0), textureSampleLevel(second_shares, clamped, at, 0.0));
}

@vertex
fn ground_vertex(@builtin(vertex_index) index: u32, @location(0) tile: vec4i) -> Ground {
    let corner = corner_of(index, tile);
    let point = point_at(corner);
    let normal = normal_at(corner, tile);
    let clip = globals.world_to_clip * vec4f(point, 1.0);
    var tint = textureSampleLevel(tints, clamped, on_land(point.xz), 0.0);
    // Far country is dappled with woods, which hold on to steeper slopes.
    let far = saturate(beyond_land(point.xz) * 0.1);
    tint *= mix(vec4f(1.0), vec4f(0.5, 0.66, 0.78, 1.0), smoothstep(0.36, 0.58, noise(point.xz * 0.011).y) * far);
    tint.a = max(tint.a, (0.94 - far * 0.17 - normal.y) * (4.6 - far * 2.2));
    let facing = vec3f(normal.y, dot(normal, globals.towards_sun.xyz), beyond_veil(point.xz));
    let shares = shares_at(point.xz);
    return Ground(clip, point, tint, facing, in_shadow_map(point, normal, 0.0), air_at(point, clip), shares[0], shares[1]);
}

fn greatest(first: vec4i, second: vec4i) -> i32 {
    let four = max(first, second);
    return max(max(four.x, four.y), max(four.z, four.w));
}

// How far the second of two textures shows. Where their shares are about even, the one with more relief wins.
fn overlap(first: vec4f, second: vec4f, lead: f32) -> f32 {
    return saturate(0.5 - lead * 2.4 + (second.a - first.a) * 1.8);
}

// The two textures with the largest shares, and the cliff over them. Alpha is the relief.
fn painted(in: Ground) -> vec4f {
    var shares = mat2x4f(in.first, in.second);
    if !LOW {
        shares = shares_at(in.point.xz);
    }
    // Each share carries its layer's number in its lowest bits.
    let first = vec4i(shares[0] * 1024.0) * 8 + vec4i(0, 1, 2, 3);
    let second = vec4i(shares[1] * 1024.0) * 8 + vec4i(4, 5, 6, 7);
    let most = greatest(first, second);
    let next = greatest(select(first, vec4i(0), first == vec4i(most)), select(second, vec4i(0), second == vec4i(most)));
    let lead = f32(most - next) / f32(most + next + 1);
    let lead_over_cliff = 1.0 - in.tint.a * 2.0;

    let above = in.point.xz * globals.per_span;
    // Strata lie level, so the cliff's texture may stretch along a face without harm.
    let side = vec2f(in.point.x * 0.7 + in.point.z * 0.5, in.point.y * -1.25) * globals.per_span;
    let tint = vec4f(in.tint.rgb * 2.0, 1.0);
    let a = textureSample(surfaces, surface_sampler, above, most & 7) * tint;
    if LOW {
        // The cliff takes the place of the second texture.
        let is_bare = lead_over_cliff < min(lead, 0.6);
        let b = textureSample(surfaces, surface_sampler, select(above, side, is_bare), select(next & 7, CLIFF, is_bare));
        return mix(a, select(b * tint, b, is_bare), overlap(a, b, select(lead, lead_over_cliff, is_bare)));
    }
    let b = textureSample(surfaces, surface_sampler, above, next & 7) * tint;
    let top = mix(a, b, overlap(a, b, lead));
    let cliff = textureSample(surfaces, surface_sampler, side, CLIFF);
    return mix(top, cliff, overlap(top, cliff, lead_over_cliff));
}

@fragment
fn ground_fragment(in: Ground) -> @location(0) vec4f {
    let top = painted(in);
    var colour = top.rgb;
    let wet = saturate(1.0 - (in.point.y - globals.deep.w) * 14.0 + (0.5 - top.a));
    colour *= 1.0 - wet * vec3f(0.24, 0.22, 0.2);
    let sun = max(in.facing.y, 0.0) * sunshine(in.shadow);
    colour *= ambient_on(vec3f(0.0, in.facing.x, 0.0)) + globals.sunlight.rgb * sun;

    // Hidden land has a map's contour lines, and a dashed line marks the edge of the veil.
    let level = in.point.y * 1.6 + 0.31;
    let contour = saturate(1.0 - abs(fract(level) - 0.5) / max(fwidth(level) * 1.1, 1e-4));
    colour += contour * saturate(1.0 - in.air.x * 3.0) * 0.2 * saturate(1.5 - fwidth(level) * 6.0);
    let border = saturate((0.09 - abs(in.facing.z)) * 25.0) * step(fract((in.point.x + in.point.z) * 0.8), 0.6);
    colour = mix(colour, vec3f(0.95, 0.9, 0.75), border * 0.7);
    return vec4f(through_air(colour, in.air), 1.0);
}

