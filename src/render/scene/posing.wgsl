// Skins and morphs. Each posed entity has its own copy of its mesh's vertices, so all later passes
// draw it as they do any mesh, and its bounds are those of the vertices as they are.

#include "render/dispatch.wgsl"
#include "render/scene/bounds.wgsl"
#include "render/scene/group_reach.wgsl"

const HAS_SURFACE = 1u << 1u; // Both are bits of cadre_streams_holding().
const HAS_EXTRA = 1u << 2u;
const BOUNDS_WORDS = 16u;

struct Job { // Mirrored by pose_job in posing.c.
    first_group: u32,
    draw: u32,
    source: u32,
    destination: u32,
    vertex_count: u32,
    streams: u32,
    deformation: u32,
    joints_per_vertex: u32,
    first_joint: u32, // NONE without a skin.
    first_weight: u32,
    target_count: u32,
    morph_floats: u32,
    displacement: f32,
}

struct Joint { // Mirrored by pose_joint in posing.c.
    inverse_bind: Affine,
    entity: u32, // NONE if it was destroyed.
    owner: u32,
}

struct Shape { // The vertex streams of assets/geometry.h.
    position: vec3f,
    normal: u32,
}

struct Surface {
    u: f32,
    v: f32,
    tangent: u32,
}

struct Counts {
    jobs: u32,
    joints: u32,
}

@group(0) @binding(0) var<uniform> counts: Counts;
@group(0) @binding(1) var<storage, read> jobs: array<Job>;
@group(0) @binding(2) var<storage, read> joints: array<Joint>;
@group(0) @binding(3) var<storage, read> weights: array<f32>;
@group(0) @binding(4) var<storage, read> deformation: array<u32>;
@group(0) @binding(5) var<storage, read_write> palette: array<Affine>;
@group(0) @binding(6) var<storage, read_write> bounds: array<atomic<u32>>;
@group(0) @binding(7) var<storage, read_write> shapes: array<Shape>;
@group(0) @binding(8) var<storage, read_write> surfaces: array<Surface>;
@group(0) @binding(9) var<storage, read_write> extras: array<vec4u>;
#include "render/scene/windows.wgsl" matrices Affine read 0 1 21 48

const IDENTITY = Affine(vec4f(1.0, 0.0, 0.0, 0.0), vec4f(0.0, 1.0, 0.0, 0.0), vec4f(0.0, 0.0, 1.0, 0.0));

// Where one of the six sides of a draw's box lies in its Bounds.
fn reach_word(draw: u32, side: u32) -> u32 {
    return draw * BOUNDS_WORDS + side + side / 3u;
}

// From the mesh at rest to the space of the entity that owns it.
fn joint_matrix(joint: Joint) -> Affine {
    let owner = load_matrices(joint.owner);
    let determinant = affine_determinant(owner);
    if joint.entity == NONE || determinant == 0.0 {
        return IDENTITY;
    }
    let axes = linear_part(owner);
    let unturn = Affine(
        vec4f(cross(axes[1], axes[2]) / determinant, 0.0),
        vec4f(cross(axes[2], axes[0]) / determinant, 0.0),
        vec4f(cross(axes[0], axes[1]) / determinant, 0.0),
    );
    var world = load_matrices(joint.entity);
    world.x.w -= owner.x.w;
    world.y.w -= owner.y.w;
    world.z.w -= owner.z.w;
    return multiply(multiply(unturn, world), joint.inverse_bind);
}

@compute @workgroup_size(64)
fn prepare(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = group_index(group) * 64u + thread;
    if index < counts.joints {
        palette[index] = joint_matrix(joints[index]);
    }
    if index < counts.jobs {
        for (var side = 0u; side < 6u; side++) {
            atomicStore(&bounds[reach_word(jobs[index].draw, side)], 0u);
        }
    }
}

fn job_of_group(group: u32) -> Job {
    var low = 0u;
    var high = counts.jobs;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if jobs[middle].first_group <= group {
            low = middle;
        } else {
            high = middle;
        }
    }
    return jobs[low];
}

fn unpack_direction(bits: u32) -> vec3f {
    return vec3f((vec3u(bits) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 511.0 - 1.0;
}

fn pack_direction(v: vec3f) -> u32 {
    let bits = vec3u(round(normalize_or_zero(v) * 511.0) + 511.0) << vec3u(0u, 10u, 20u);
    return bits.x | bits.y | bits.z;
}

fn offset_at(word: u32) -> vec3f {
    return bitcast<vec3f>(vec3u(deformation[word], deformation[word + 1u], deformation[word + 2u]));
}

fn skin_matrix(job: Job, vertex: u32) -> Affine {
    var sum = Affine();
    for (var i = 0u; i < job.joints_per_vertex; i++) {
        let influence = deformation[job.deformation + vertex * job.joints_per_vertex + i];
        let weight = f32(influence >> 16u) / 65535.0;
        if weight > 0.0 {
            let m = palette[job.first_joint + (influence & 0xffffu)];
            sum = Affine(sum.x + weight * m.x, sum.y + weight * m.y, sum.z + weight * m.z);
        }
    }
    return sum;
}

fn pose_vertex(job: Job, vertex: u32) -> vec3f {
    let shape = shapes[job.source + vertex];
    var surface = Surface();
    if (job.streams & HAS_SURFACE) != 0u {
        surface = surfaces[job.source + vertex];
    }
    var position = shape.position;
    var normal = unpack_direction(shape.normal);
    var tangent = unpack_direction(surface.tangent);

    let morphs = job.deformation + job.vertex_count * job.joints_per_vertex;
    for (var i = 0u; i < job.target_count; i++) {
        let weight = weights[job.first_weight + i];
        if weight != 0.0 {
            let word = morphs + (i * job.vertex_count + vertex) * job.morph_floats;
            position += weight * offset_at(word);
            if job.morph_floats >= 6u {
                normal += weight * offset_at(word + 3u);
            }
            if job.morph_floats >= 9u {
                tangent += weight * offset_at(word + 6u);
            }
        }
    }
    if job.first_joint != NONE {
        let skin = skin_matrix(job, vertex);
        position = transform_point(skin, position, vec3f(0.0));
        normal = transform_normal(skin, select(normal, -normal, mirrors(skin)));
        tangent = transform_direction(skin, tangent);
    }

    shapes[job.destination + vertex] = Shape(position, pack_direction(normal));
    if (job.streams & HAS_SURFACE) != 0u {
        surface.tangent = pack_direction(tangent) | (surface.tangent & 0xc0000000u);
        surfaces[job.destination + vertex] = surface;
    }
    if (job.streams & HAS_EXTRA) != 0u {
        extras[job.destination + vertex] = extras[job.source + vertex];
    }
    return position;
}

@compute @workgroup_size(64)
fn pose(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    empty_group_reach(thread);
    let job = job_of_group(group_index(group));
    let vertex = (group_index(group) - job.first_group) * 64u + thread;
    if vertex < job.vertex_count {
        let position = pose_vertex(job, vertex);
        grow_group_reach(position - job.displacement, position + job.displacement);
    }
    workgroupBarrier();
    if thread < 6u {
        atomicMax(&bounds[reach_word(job.draw, thread)], atomicLoad(&group_reach[thread]));
    }
}
