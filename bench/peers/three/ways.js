// Three ways to draw a field. Each fills `scene`, and returns what a frame does before rendering.
import * as THREE from 'three/webgpu';
import { attribute, batchIndirectIndex, storage } from 'three/tsl';
import { radixSort } from 'three/addons/utils/SortUtils.js';
import { composeMatrix, makeGeometry, makeLayeredMaterial, makeMaterials } from './assets.js';

const HEIGHT = 13; // Where a matrix keeps its translation along Y.

// A Mesh for each object, with all the automatic updates off.
export function mesh(field, scene) {
  const geometries = field.shapes.map(makeGeometry), materials = makeMaterials(field);
  const movers = [];
  for (let i = 0; i < field.count; i++) {
    const object = new THREE.Mesh(geometries[field.mesh(i)], materials[field.material(i)]);
    object.matrixAutoUpdate = object.matrixWorldAutoUpdate = false;
    composeMatrix(field, i, object.matrixWorld);
    object.static = !field.moveStride || i % field.moveStride !== 0;
    if (!object.static) movers.push(object.matrixWorld.elements);
    scene.add(object);
  }
  return (rise) => {
    for (const matrix of movers) matrix[HEIGHT] += rise;
  };
}

function sortFarToNear(list, camera) {
  const scale = 2 ** 31 / camera.far;
  radixSort(list, { get: (item) => Math.max(item.z, 0) * scale, reversed: true });
}

// One BatchedMesh, which culls and sorts its instances itself.
export function batched(field, scene) {
  const layers = Uint32Array.from({ length: field.count }, (_, i) => field.material(i));
  const layerNode = storage(new THREE.StorageBufferAttribute(layers, 1), 'uint', field.count)
    .toReadOnly()
    .element(batchIndirectIndex);
  const total = (size) => field.shapes.reduce((sum, shape) => sum + size(shape), 0);
  const batch = new THREE.BatchedMesh(
    field.count,
    total((shape) => shape.positions.length / 3),
    total((shape) => shape.indices.length),
    makeLayeredMaterial(field, layerNode),
  );
  batch.frustumCulled = false;
  batch.sortObjects = field.alpha < 1;
  batch.setCustomSort(sortFarToNear);
  const geometries = field.shapes.map((shape) => batch.addGeometry(makeGeometry(shape)));
  const matrix = new THREE.Matrix4();
  for (let i = 0; i < field.count; i++) {
    const instance = batch.addInstance(geometries[field.mesh(i)]);
    batch.setMatrixAt(instance, composeMatrix(field, i, matrix));
  }
  scene.add(batch);
  return (rise) => {
    for (let i = 0; field.moveStride && i < field.count; i += field.moveStride) {
      batch.getMatrixAt(i, matrix).elements[HEIGHT] += rise;
      batch.setMatrixAt(i, matrix);
    }
  };
}

// Writes the numbers of the spheres that touch the four sides' planes, and returns how many.
function cull(centres, radius, camera, visible) {
  const view = camera.matrixWorldInverse.elements;
  const [rightX, rightZ, backX, backZ] = [view[0], view[8], view[2], view[10]];
  const slopeY = Math.tan((camera.fov * Math.PI) / 360), slopeX = slopeY * camera.aspect;
  const marginX = radius * Math.hypot(1, slopeX), marginY = radius * Math.hypot(1, slopeY);
  let count = 0;
  for (let i = 0, at = 0; at < centres.length; i++, at += 3) {
    const x = centres[at], z = centres[at + 2], depth = -(backX * x + backZ * z);
    visible[count] = i;
    count += (Math.abs(rightX * x + rightZ * z) < depth * slopeX + marginX) &
      (Math.abs(centres[at + 1]) < depth * slopeY + marginY);
  }
  return count;
}

// Sorts by 16 bits of depth, with one counting pass.
function makeDepthSorter(centres) {
  const keys = new Uint16Array(centres.length / 3), sorted = new Uint32Array(keys.length);
  const starts = new Uint32Array(1 << 16);
  const scale = (1 << 15) / (1.5 * centres.reduce((most, x) => Math.max(most, Math.abs(x)), 1));
  return (visible, count, camera) => {
    const view = camera.matrixWorldInverse.elements;
    starts.fill(0);
    for (let k = 0; k < count; k++) {
      const at = 3 * visible[k];
      keys[k] = (1 << 15) + scale * (view[2] * centres[at] + view[10] * centres[at + 2]);
      starts[keys[k]]++;
    }
    for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
    for (let k = count; k-- > 0; ) sorted[--starts[keys[k]]] = visible[k];
    return sorted;
  };
}

function makeInstancedMesh(shape, material, capacity) {
  const layers = new THREE.InstancedBufferAttribute(new Float32Array(capacity), 1);
  const geometry = makeGeometry(shape).setAttribute('layer', layers);
  geometry.computeBoundingSphere();
  return Object.assign(new THREE.InstancedMesh(geometry, material, capacity), {
    frustumCulled: false,
    boundingSphere: geometry.boundingSphere,
    layerAttribute: layers,
  });
}

function uploadFirst(bufferAttribute, count) {
  bufferAttribute.clearUpdateRanges();
  bufferAttribute.addUpdateRange(0, count * bufferAttribute.itemSize);
  bufferAttribute.needsUpdate = true;
}

// An InstancedMesh for each mesh, refilled each frame with what the program finds to be in view.
export function instanced(field, scene, camera) {
  const centres = new Float32Array(3 * field.count), matrices = new Float32Array(16 * field.count);
  const capacities = field.shapes.map(() => 1), matrix = new THREE.Matrix4();
  for (let i = 0; i < field.count; i++) {
    composeMatrix(field, i, matrix).toArray(matrices, 16 * i);
    centres.set(matrix.elements.slice(12, 15), 3 * i);
    capacities[field.mesh(i)]++;
  }
  const material = makeLayeredMaterial(field, attribute('layer', 'float').round());
  const groups = field.shapes.map((shape, m) => makeInstancedMesh(shape, material, capacities[m]));
  scene.add(...groups);
  const radius = Math.max(...groups.map((group) => group.boundingSphere.radius));
  const visible = new Uint32Array(field.count + 1);
  const sort = field.alpha < 1 ? makeDepthSorter(centres) : () => visible;
  const textured = field.textureSide > 0;

  return (rise) => {
    const stride = 3 * field.moveStride;
    for (let at = 1; stride && at < centres.length; at += stride) centres[at] += rise;
    const count = cull(centres, radius, camera, visible), order = sort(visible, count, camera);
    for (const group of groups) group.count = 0;
    for (let k = 0; k < count; k++) {
      const i = order[k], group = groups[textured ? field.mesh(i) : 0], slot = group.count++;
      const out = group.instanceMatrix.array;
      for (let word = 0; word < 16; word++) out[16 * slot + word] = matrices[16 * i + word];
      out[16 * slot + HEIGHT] = centres[3 * i + 1];
      if (textured) group.layerAttribute.array[slot] = field.material(i);
    }
    for (const group of groups) {
      group.visible = group.count > 0;
      uploadFirst(group.instanceMatrix, group.count);
      if (textured) uploadFirst(group.layerAttribute, group.count);
    }
  };
}
