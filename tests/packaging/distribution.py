"""The three ways to get Cadre, as a user would take them. They are too slow for `make test`, so
`.ci/run packaging` runs them."""

import json
import os
import re
import shlex
import shutil
import unittest
from pathlib import Path

from support.scripts import BUILD, SOURCE, ScratchTest, configured, run

MODEL = SOURCE / "tests/packaging/green_square.gltf"
TEMPLATE = SOURCE / "template"
JOBS = os.cpu_count() or 1


class Consumer(ScratchTest):
    def make(self, *words: str) -> None:
        run("make", "-C", SOURCE, f"BUILD={BUILD}", *words)

    def bare(self, *words: object, **variables: str) -> str:
        """Runs a command in the scratch folder with no environment but PATH and `variables`."""
        return run(*words, cwd=self.scratch, env={"PATH": os.environ["PATH"], **variables})

    def assert_program_draws(self, program: Path) -> None:
        picture = self.scratch / "program.png"
        self.bare(program, MODEL, CADRE_HEADLESS="1", CADRE_SCREENSHOT=str(picture))
        self.assert_shows_green(picture)
        picture.unlink()

    def flags(self, prefix: Path, *options: str) -> list[str]:
        return shlex.split(self.bare("pkg-config", *options, "cadre",
                                     PKG_CONFIG_PATH=str(prefix / "lib/pkgconfig")))

    def build_template(self, name: str, *options: str, library: str = "cadre::cadre") -> Path:
        project = self.scratch / name
        shutil.copytree(TEMPLATE, project)
        lists = project / "CMakeLists.txt"
        lists.write_text(lists.read_text().replace("cadre::cadre", library))
        self.assertNotIn("CMake Warning", run("cmake", "-B", "build", *options, cwd=project))
        run("cmake", "--build", "build", "--parallel", JOBS, cwd=project)
        return project / "build/starter"


class Install(Consumer):
    def test_an_installed_tree_serves_pkg_config_and_cmake(self) -> None:
        prefix = self.scratch / "prefix"
        self.make("install", f"PREFIX={prefix}")
        for name in ("share/man/man1/cadre.1", "share/bash-completion/completions/cadre",
                     "share/doc/cadre/LICENSE"):
            self.assertTrue((prefix / name).is_file(), name)
        self.assertIn(self.flags(prefix, "--modversion")[0], self.bare(prefix / "bin/cadre", "--version"))

        static = [str(prefix / "lib/libcadre.a") if flag == "-lcadre" else flag
                  for flag in self.flags(prefix, "--static", "--cflags", "--libs")]
        self.bare("cc", TEMPLATE / "main.c", *static, "-o", "static")
        self.assert_program_draws(self.scratch / "static")

        (self.scratch / "main.cpp").write_text(
            "#include <cadre/cadre.h>\n#include <cadre/wgpu.h>\n#include <iostream>\n#include <wgpu.h>\n"
            "int main() { std::cout << (wgpuGetVersion() ? cadre_version() : \"\"); }\n")
        self.bare("c++", "main.cpp", *self.flags(prefix, "--cflags", "--libs"), "-o", "cpp")
        self.assertEqual([self.bare("./cpp")], self.flags(prefix, "--modversion"))

        for kind in ("cadre", "static"):
            program = self.build_template(f"cmake-{kind}", f"-DCMAKE_PREFIX_PATH={prefix}",
                                          library=f"cadre::{kind}")
            self.assertEqual("libcadre.so" in run("readelf", "-d", program), kind == "cadre")
            self.assert_program_draws(program)


class Package(Consumer):
    def test_the_tarball_works_elsewhere_by_itself(self) -> None:
        self.make("package")
        tarball = max(BUILD.glob("cadre-*.tar.gz"), key=os.path.getmtime)
        prefix = self.scratch / "unpacked"
        prefix.mkdir()
        run("tar", "-xzf", tarball, "--strip-components=1", "-C", prefix)

        # What names neither the checkout nor the dependencies cannot miss them.
        deps = Path(configured("CADRE_DEPS_INCLUDE")).parent
        run("grep", "-rlF", f"-e{SOURCE}/", f"-e{BUILD}/", f"-e{deps}/", prefix, status=1)
        self.assertTrue(all(prefix in path.resolve().parents for path in prefix.rglob("*")))
        for binary in (prefix / "bin/cadre", *(prefix / "lib").rglob("*.so*")):
            for name, path in re.findall(r"(\S+) => (\S+)", self.bare("ldd", binary)):
                is_glibc = re.match(r"lib(c|m|dl|rt|pthread)\.so", name)
                self.assertTrue(is_glibc or path.startswith(str(prefix)), f"{binary} needs {name}")
        for name in ("wgpu-native", "mesa-lavapipe", "sdl3", "libfreetype6", "libstdcxx", "assimp",
                     "font-ttf-dejavu-sans-mono"):
            self.assertTrue(any((prefix / "share/doc/cadre/licenses" / name).iterdir()), name)

        # The loader is shown a driver as if installed on the machine, then none at all.
        render = (prefix / "bin/cadre", "render", MODEL, "-o", "out.png", "--size", "64x64")
        drivers = self.scratch / "share/vulkan/icd.d"
        shutil.copytree(deps / "share/vulkan/icd.d", drivers)
        log = self.bare(*render, XDG_DATA_DIRS=str(self.scratch / "share"), VK_LOADER_DEBUG="driver")
        self.assertIn(f"Found ICD manifest file {drivers}", log)
        (self.scratch / "out.png").unlink()
        self.bare(*render, VK_LOADER_DRIVERS_SELECT="cadre_lavapipe.json")
        self.assert_shows_green(self.scratch / "out.png")

        # Assimp is opened at run time, so ldd does not show whether it was packed.
        (self.scratch / "triangle.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        info = json.loads(self.bare(prefix / "bin/cadre", "info", "--json", "triangle.obj"))
        self.assertEqual(info["triangles"], 1)

        self.bare("cc", TEMPLATE / "main.c", *self.flags(prefix, "--cflags", "--libs"))
        self.assert_program_draws(self.scratch / "a.out")


class Fetch(Consumer):
    def test_the_template_fetches_cadre_and_its_dependencies(self) -> None:
        commit = run("git", "-C", SOURCE, "rev-parse", "HEAD").strip()
        self.assert_program_draws(
            self.build_template("project", f"-DCADRE_URL={SOURCE.as_uri()}", f"-DCADRE_TAG={commit}"))


if __name__ == "__main__":
    unittest.main()
