name: cadre
channels:
  - conda-forge
dependencies:
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12
  - libgcc>=16
  - libstdcxx>=16
  - libvulkan-loader=1.4
  - mesa-lavapipe=26.2
  - sdl3=3.4
  - jansson=2.15
  - libpng=1.6
  - zlib=1.3
  - isa-l=2.32
  - libjpeg-turbo=3.2
  - libwebp-base=1.6
  - meshoptimizer=1.0
  - draco=1.5.7
  - assimp=6.0
  - freetype=2.14
  - font-ttf-dejavu-sans-mono
  - cmocka=2.0
