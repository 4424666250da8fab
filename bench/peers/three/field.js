// Reads the file that `cadre-bench --export` writes, as bench/README.md describes it.
import { readFileSync } from 'node:fs';

const OBJECT_WORDS = 9;

export function readField(path) {
  const { buffer } = new Uint8Array(readFileSync(path));
  let offset = 0;
  function take(Type, count) {
    const items = new Type(buffer, offset, count);
    offset += items.byteLength;
    return items;
  }

  const [width, height, frames, count, variety, moveStride, textureSide] = take(Uint32Array, 7);
  const [seconds, fov, near, far, step, alpha, ambient, ...sun] = take(Float32Array, 10);
  const shapes = Array.from({ length: variety }, () => {
    const [vertexCount, indexCount] = take(Uint32Array, 2);
    return {
      positions: take(Float32Array, 3 * vertexCount),
      normals: take(Float32Array, 3 * vertexCount),
      uvs: take(Float32Array, 2 * vertexCount),
      indices: take(Uint32Array, indexCount),
    };
  });
  const texels = take(Uint8Array, 4 * textureSide * textureSide * variety);
  const words = new Uint32Array(buffer, offset);
  const floats = take(Float32Array, OBJECT_WORDS * count);

  return {
    width, height, frames, count, moveStride, textureSide,
    seconds, fov, near, far, step, alpha, ambient, sun, shapes, texels,
    position: (i, vector) => vector.fromArray(floats, OBJECT_WORDS * i),
    rotation: (i, quaternion) => quaternion.fromArray(floats, OBJECT_WORDS * i + 3),
    mesh: (i) => words[OBJECT_WORDS * i + 7],
    material: (i) => words[OBJECT_WORDS * i + 8],
  };
}
