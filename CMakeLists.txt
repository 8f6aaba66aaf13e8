cmake_minimum_required(VERSION 3.21)
project(grounded_lang_ros)

set(message_packages builtin_interfaces geometry_msgs sensor_msgs std_msgs)
foreach(package ament_cmake ament_cmake_python rosidl_default_generators ${message_packages})
  find_package(${package} REQUIRED)
endforeach()

file(GLOB interfaces RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS msg/*.msg srv/*.srv)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES ${message_packages})

# The ROS wheels export include folders of the machine that built them, and CMake refuses folders that do not exist.
get_directory_property(imported IMPORTED_TARGETS)
list(FILTER imported INCLUDE REGEX "__rosidl_generator_py$")
foreach(target IN LISTS imported)
  get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
  set(existing "")
  foreach(folder IN LISTS folders)
    if(EXISTS "${folder}")
      list(APPEND existing "${folder}")
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${existing}")
endforeach()

# rosidl has already called ament_python_install_package for this name, so our modules are laid beside its own.
# The excluded files are what an editable pip install leaves in the source tree.
ament_get_python_install_dir(python_folder)
install(DIRECTORY ${PROJECT_NAME}/ DESTINATION ${python_folder}/${PROJECT_NAME}
  PATTERN "__pycache__" EXCLUDE PATTERN "msg" EXCLUDE PATTERN "srv" EXCLUDE PATTERN "*.so" EXCLUDE)
install(DIRECTORY launch config DESTINATION share/${PROJECT_NAME})
file(GLOB requirements CONFIGURE_DEPENDS requirements*.txt)
install(FILES ${requirements} DESTINATION share/${PROJECT_NAME})
file(GLOB scripts LIST_DIRECTORIES false CONFIGURE_DEPENDS scripts/*)
install(PROGRAMS ${scripts} DESTINATION lib/${PROJECT_NAME})
install(PROGRAMS scripts/grounded-lang DESTINATION bin)

if(BUILD_TESTING)
  find_package(ament_cmake_pytest REQUIRED)
  # One test for each folder or file in test/.
  file(GLOB_RECURSE tests RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/test CONFIGURE_DEPENDS test/test_*.py)
  list(TRANSFORM tests REPLACE "/.*" "")
  list(REMOVE_DUPLICATES tests)
  foreach(test IN LISTS tests)
    get_filename_component(name ${test} NAME_WE)
    # Python started in the source tree would find the package without its generated msg and srv.
    # ROS's own pytest plugins are left out, since they fail to load in a pytest newer than their release.
    ament_add_pytest_test(${name} test/${test} TIMEOUT 1800 WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
      ENV PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 PYTEST_PLUGINS=pytest_timeout)
  endforeach()
endif()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
