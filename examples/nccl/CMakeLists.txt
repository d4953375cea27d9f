cmake_minimum_required(VERSION 3.16)
project(tensorflow NONE)
include(tensorflow/features.cmake)
