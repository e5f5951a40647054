struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> Sky {
    let place = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Sky(vec4f(place, 0.0, 1.0), globals.forward.xyz + globals.right.xyz * place.x + globals.up.xyz * place.y);
}

@fragment
fn sky_fragment(in: Sky) -> @location(0) vec4f {
    let direction = normalize(in.direction);
    let overhead = direction.xz / (max(direction.y, 0.0) + 0.16) * 0.13 - WIND * seconds() * 0.0012;
    let billow = noise(overhead).x + (noise(overhead * 4.3).y - 0.5) * 0.16;
    // A cloud is bright on its side that is higher in the sky, and grey beneath.
    let beneath = saturate(0.4 + (noise(overhead - direction.xz * 0.018).x - billow) * 7.0);
    let cloud = mix(vec3f(1.0, 0.98, 0.93), mix(globals.zenith.rgb, globals.haze.rgb, 0.72) * 0.97, beneath);
    let cover = smoothstep(0.52, 0.6, billow) * smoothstep(0.0, 0.12, direction.y) * 0.92;
    let sunward = max(dot(direction, globals.towards_sun.xyz), 0.0);
    let glow = globals.sunlight.rgb * (pow(sunward, 14.0) * 0.5 + smoothstep(0.9985, 0.9993, sunward) * 2.0);
    return vec4f(mix(sky_towards(direction) + glow * globals.zenith.w, cloud, cover * globals.zenith.w), 1.0);
}

