# The test stands in for the disk, to fail it and to see what a power cut could lose.
$(OUT)/tests/unit/test_update: TEST_LIBRARIES = -Wl,--wrap=fsync,--wrap=rename,--wrap=statvfs64
