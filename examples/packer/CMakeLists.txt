cmake_minimum_required(VERSION 3.10...3.25)
project(packer CXX)
include(tfconfig/features.cmake)

add_executable(packer main.cc ${PACKER_BACKEND}.cc)
target_link_libraries(packer PRIVATE packer::config packer::with_zlib)
