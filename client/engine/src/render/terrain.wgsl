struct Ground {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    @location(1) light: vec3f,
    @location(2) air: vec2f,
}

@vertex
fn ground_vertex(@location(0) position: vec3f, @location(1) normal: vec3f) -> Ground {
    return Ground(globals.world_to_clip * vec4f(position, 1.0), position.xz, light_on(normal), air_at(position));
}

@fragment
fn ground_fragment(in: Ground) -> @location(0) vec4f {
    let paint = textureSampleLevel(ground_colours, clamped, in.place * globals.land.xy, 0.0);
    let patterns = textureSample(detail, tiled, in.place * globals.land.z);
    let grain = 0.5 + mix(patterns.r, patterns.g, paint.a);
    return vec4f(through_air(paint.rgb * grain * in.light, in.air), 1.0);
}

struct Water {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    @location(1) depth: f32,
    @location(2) air: vec2f,
}

// The water is the ground's own mesh, raised to the water level.
@vertex
fn water_vertex(@location(0) bed: vec3f) -> Water {
    let position = vec3f(bed.x, globals.land.w, bed.z);
    return Water(globals.world_to_clip * vec4f(position, 1.0), bed.xz, position.y - bed.y, air_at(position));
}

@fragment
fn water_fragment(in: Water) -> @location(0) vec4f {
    let seconds = globals.towards_sun.w;
    let place = in.place * globals.land.z;
    let ripple = 0.5 * (textureSample(detail, tiled, place + seconds * vec2f(0.021, 0.013)).b
        + textureSample(detail, tiled, place * 0.63 + seconds * vec2f(-0.011, 0.017)).b);
    let body = mix(globals.shallow.rgb, globals.deep.rgb, saturate(in.depth * 1.3)) * (0.8 + 0.4 * ripple);
    let glint = smoothstep(0.62, 0.72, ripple) * 0.3;
    let foam = (1.0 - smoothstep(0.0, 0.07, in.depth - (ripple - 0.42) * 0.2)) * 0.6;
    let colour = mix(body, vec3f(0.95, 0.97, 0.92), max(glint, foam));
    let alpha = saturate(in.depth * 30.0) * min(0.5 + in.depth * 0.8 + foam * 0.4, 0.94);
    return vec4f(through_air(colour, in.air), alpha);
}
