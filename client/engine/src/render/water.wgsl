struct Water {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    // The depth, and how steeply the bed falls.
    @location(1) bed: vec2f,
    @location(2) shadow: vec3f,
    @location(3) air: vec3f,
}

// The water is the wet cells of the ground's own grid, split the same way and laid at the water level.
@vertex
fn water_vertex(@builtin(vertex_index) index: u32, @location(0) tile: vec4i) -> Water {
    let corner = tile.xy + vec2i(1 - i32(index & 1u), i32(index >> 1u)) * (tile.z / CELLS);
    let bed = point_at(corner);
    let point = vec3f(bed.x, globals.deep.w, bed.z);
    let clip = globals.world_to_clip * vec4f(point, 1.0);
    let fall = vec2f(point.y - bed.y, length(normal_at(corner, tile).xz));
    return Water(clip, point, fall, in_shadow_map(point, vec3f(0.0), 0.0), air_at(point, clip));
}

@fragment
fn water_fragment(in: Water) -> @location(0) vec4f {
    let place = in.point.xz;
    let swell = noise(place * 0.085 + seconds() * vec2f(0.006, -0.028));
    let ripple = noise(place * vec2f(0.17, 0.3) + seconds() * vec2f(-0.02, -0.12) + swell.zw * 0.22);
    let to_eye = normalize(globals.eye.xyz - in.point);
    // The noise repeats every few tiles, which shows as a pattern from far off.
    let near = 1.0 - smoothstep(30.0, 80.0, distance(globals.eye.xyz, in.point));
    let calm = (1.0 - in.air.y) * near;
    let tilt = (swell.zw - 0.5) * 0.25 * near + (ripple.zw + ripple.xy - 1.0) * 0.42 * calm;
    let normal = normalize(vec3f(tilt.x, 1.0, tilt.y));
    let sun = sunshine(in.shadow + vec3f(tilt * 0.006, 0.0));

    let depth = in.bed.x;
    let body = mix(globals.shallow.rgb, globals.deep.rgb, smoothstep(0.05, 0.75, depth + (swell.x - 0.5) * 0.3));
    let light = globals.skylight.rgb + sunlight_on(normal) * sun;
    let mirrored = reflect(-to_eye, normal);
    let grazing = 1.0 - saturate(dot(normal, to_eye));
    var colour = mix(body * light, sky_towards(mirrored), 0.06 + 0.7 * grazing * grazing * grazing);

    // Crests are drawn as a painter would: thin light strokes.
    let crest = saturate(1.0 - abs(ripple.z - 0.6) * 22.0) * smoothstep(0.46, 0.64, ripple.y * 0.6 + swell.y * 0.4) * 0.32 * calm;
    let glint = smoothstep(0.975, 0.995, dot(mirrored, globals.towards_sun.xyz)) * sun * near;
    let from_bank = depth / max(in.bed.y, 0.07) + (ripple.x - 0.5) * 0.8 + (ripple.w - 0.5) * 0.3;
    let lapping = sin(from_bank * 9.0 + seconds() * 1.6 + swell.x * 14.0);
    let foam = max(saturate((0.17 - from_bank) * 9.0) * 0.8, saturate(lapping * 4.0 - 2.6) * saturate(0.85 - from_bank));
    let white = max(max(crest, glint), foam);
    colour = mix(colour, min(light * 1.02, vec3f(1.0)), white);
    let opacity = saturate(depth * 22.0) * min(0.36 + depth * 1.25 + white + grazing * 0.2, 0.96);
    return vec4f(through_air(colour, in.air), 1.0) * opacity;
}

