"""The build for pip. It runs the CMakeLists.txt that colcon runs; colcon ignores this file."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

PACKAGE = "grounded_lang_ros"
HERE = Path(__file__).resolve().parent
MANIFEST = ElementTree.parse(HERE / "package.xml")
# The ROS wheels need Lark under its old name. Under both names, two releases would write to one folder.
LARK = "lark>=0.12"
ROS_WHEELS = [
    "lark-parser",
    "ros-rclpy[fastrtps]~=9.1.2",
    "ros-diagnostic-msgs~=5.5.1",
    "ros-lifecycle-msgs~=2.3.0",
    "ros-sensor-msgs~=5.5.1",
    "ros-visualization-msgs~=5.5.1",
]


class BuildInterfaces(build_ext):
    """Generates `msg` and `srv`, and lays out what a ROS package has beside its Python."""

    def run(self) -> None:
        stage = Path(self.build_temp).resolve() / "stage"
        shutil.rmtree(stage, ignore_errors=True)
        install_with_cmake(stage)
        generated = next(stage.glob(f"**/*-packages/{PACKAGE}"))
        target = (HERE if self.editable_mode or self.inplace else Path(self.build_lib)) / PACKAGE
        for folder in ("msg", "srv"):
            shutil.rmtree(target / folder, ignore_errors=True)
            shutil.copytree(generated / folder, target / folder, ignore=shutil.ignore_patterns("*.c", "__pycache__"))
        for library in generated.glob("*.so"):
            # A new file, because a running node has the old one mapped.
            (target / library.name).unlink(missing_ok=True)
            shutil.copy(library, target)
        # Type support is opened by name, so it goes where the other ROS wheels put their libraries.
        for file in [*stage.glob("lib/*.so"), *stage.glob(f"lib/{PACKAGE}/*"), *stage.glob("share/**/*")]:
            if file.is_file():
                self.distribution.data_files.append((str(file.parent.relative_to(stage)), [str(file)]))
        if self.editable_mode:  # setuptools leaves data files out of editable wheels
            self.run_command("install_data")

    def get_outputs(self) -> list[str]:
        return []

    def get_output_mapping(self) -> dict[str, str]:
        return {}


def install_with_cmake(stage: Path) -> None:
    # Under build isolation the ROS wheels are not in sys.prefix.
    prefix = Path(importlib.util.find_spec("ament_package").origin).parents[4]
    environment = dict(os.environ, AMENT_PREFIX_PATH=str(prefix), CMAKE_PREFIX_PATH=str(prefix))
    options = [
        "-DCMAKE_BUILD_TYPE=Release",
        "-DBUILD_TESTING=OFF",
        f"-DCMAKE_INSTALL_PREFIX={stage}",
        f"-DPython3_EXECUTABLE={sys.executable}",
    ]
    # A kept CMake cache would remember the last throw-away build environment.
    with tempfile.TemporaryDirectory() as build:
        subprocess.run(["cmake", "-S", HERE, "-B", build, "-G", "Ninja", *options], env=environment, check=True)
        subprocess.run(["cmake", "--build", build, "--target", "install"], env=environment, check=True)


def read_requirements(name: str) -> list[str]:
    return [line for line in (HERE / name).read_text().splitlines() if line and not line.startswith("#")]


setup(
    name=PACKAGE,
    version=MANIFEST.findtext("version"),
    description=MANIFEST.findtext("description"),
    license=MANIFEST.findtext("license"),
    python_requires=">=3.10",
    packages=find_packages(include=[f"{PACKAGE}*"], exclude=[f"{PACKAGE}.msg", f"{PACKAGE}.srv"]),
    include_package_data=True,
    ext_modules=[Extension(f"{PACKAGE}._interfaces", [])],  # only marks the wheel as one for this platform
    cmdclass={"build_ext": BuildInterfaces},
    data_files=[],
    install_requires=[*ROS_WHEELS, *(line for line in read_requirements("requirements.txt") if line != LARK)],
    extras_require={
        "clouds": read_requirements("requirements-clouds.txt"),
        "pretrained": read_requirements("requirements-pretrained.txt"),
        "prior": read_requirements("requirements-prior.txt"),
        "dev": [*read_requirements("requirements-test.txt"), "mypy~=2.5.0", "ruff~=0.17.8", "types-PyYAML"],
    },
    entry_points={"console_scripts": [f"grounded-lang = {PACKAGE}.cli.main:main"]},
)
