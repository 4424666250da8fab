// node main.js mesh|batched|instanced SCENE PICTURE.ppm: times three.js on a field and prints a
// line of JSON.
import { canvas } from './host.js';
import { writeFile } from 'node:fs/promises';
import * as THREE from 'three/webgpu';
import { readField } from './field.js';
import * as ways from './ways.js';

const FRAMES_IN_FLIGHT = 2, WARM_FRAMES = 60, FEWEST_FRAMES = 3;

function fail(message) {
  console.error(message);
  process.exit(1);
}

async function openDevice() {
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) fail('Dawn found no adapter');
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({
    requiredFeatures: [...adapter.features].filter((name) => name === 'core-features-and-limits'),
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
  device.addEventListener('uncapturederror', (event) => fail(event.error.message));
  return { device, name: adapter.info.device };
}

function makeLitScene(field) {
  const sun = new THREE.DirectionalLight(0xffffff, Math.PI * (1 - field.ambient));
  sun.position.fromArray(field.sun);
  const ambient = new THREE.AmbientLight(0xffffff, Math.PI * field.ambient);
  const scene = new THREE.Scene().add(sun, ambient);
  scene.updateMatrixWorld();
  scene.matrixWorldAutoUpdate = false;
  return scene;
}

async function savePicture(renderer, target, path) {
  const { width, height } = target;
  const pixels = await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height);
  const rgb = pixels.filter((_, i) => i % 4 < 3);
  await writeFile(path, [`P6\n${width} ${height}\n255\n`, rgb]);
}

const [way, scenePath, picturePath] = process.argv.slice(2);
if (!ways[way] || !picturePath) fail('usage: main.js mesh|batched|instanced SCENE PICTURE.ppm');
const field = readField(scenePath);
const { device, name } = await openDevice();
const renderer = new THREE.WebGPURenderer({ canvas, device, antialias: false });
await renderer.init();
renderer.sortObjects = field.alpha < 1;

// Drawing straight into an sRGB target saves the pass that converts colours for a canvas.
const target = new THREE.RenderTarget(field.width, field.height, {
  colorSpace: THREE.SRGBColorSpace,
});
renderer.setRenderTarget(target);
const aspect = field.width / field.height;
const camera = new THREE.PerspectiveCamera(field.fov, aspect, field.near, field.far);
const scene = makeLitScene(field);
const update = ways[way](field, scene, camera);

const inFlight = [];
async function draw(frame) {
  if (inFlight.length === FRAMES_IN_FLIGHT) await inFlight.shift();
  camera.rotation.y = THREE.MathUtils.degToRad(frame);
  camera.updateMatrixWorld();
  update(frame % 2 ? -field.step : field.step);
  renderer._animation.updateFrame(); // What a browser's animation frame would do.
  renderer.render(scene, camera);
  inFlight.push(device.queue.onSubmittedWorkDone());
}

// Draws up to `most` frames, for as long as the field allows, and waits for the GPU.
let frame = 0;
async function timeFrames(most) {
  const start = performance.now(), end = start + 1e3 * field.seconds;
  let frames = 0;
  for (; frames < most && (frames < FEWEST_FRAMES || performance.now() < end); frames++) {
    await draw(frame++);
  }
  await Promise.all(inFlight);
  return { frames, frame_ms: (performance.now() - start) / frames };
}

await timeFrames(1);
await timeFrames(WARM_FRAMES);
const timed = await timeFrames(field.frames);
await draw(0);
await savePicture(renderer, target, picturePath);
console.log(JSON.stringify({ adapter: name, version: `r${THREE.REVISION}`, ...timed }));
process.exit(0);
