// The geometry, materials and matrices of a field, as three.js objects.
import * as THREE from 'three/webgpu';
import { texture } from 'three/tsl';

export function makeGeometry({ positions, normals, uvs, indices }) {
  return new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.BufferAttribute(normals, 3))
    .setAttribute('uv', new THREE.BufferAttribute(uvs, 2))
    .setIndex(new THREE.BufferAttribute(indices, 1));
}

function makeMaterial(field) {
  const transparent = field.alpha < 1;
  return new THREE.MeshLambertNodeMaterial({
    transparent,
    opacity: field.alpha,
    depthWrite: !transparent,
  });
}

function filtered(map) {
  return Object.assign(map, {
    colorSpace: THREE.SRGBColorSpace,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

export function makeMaterials(field) {
  const side = field.textureSide, size = 4 * side * side;
  return field.shapes.map((_, i) => {
    const material = makeMaterial(field);
    const texels = field.texels.subarray(i * size, (i + 1) * size);
    if (side) material.map = filtered(new THREE.DataTexture(texels, side, side));
    return material;
  });
}

// One material in place of them all, whose textures are the layers of an array.
export function makeLayeredMaterial(field, layerNode) {
  const material = makeMaterial(field), side = field.textureSide;
  if (side) {
    const layers = new THREE.DataArrayTexture(field.texels, side, side, field.shapes.length);
    material.colorNode = texture(filtered(layers)).depth(layerNode);
  }
  return material;
}

const position = new THREE.Vector3(), rotation = new THREE.Quaternion();
const scale = new THREE.Vector3(1, 1, 1);

export function composeMatrix(field, i, matrix) {
  return matrix.compose(field.position(i, position), field.rotation(i, rotation), scale);
}
