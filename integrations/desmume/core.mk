# Adds the adapter to DeSmuME's own Makefile.libretro. scripts/core runs it in the patched source, with DS3D set to the
# project's folder.
ADAPTER := $(DS3D)/integrations/desmume

# DeSmuME's makefile gives its C files no optimisation. Both engines get these flags alike.
CFLAGS += -O2 -w
CXXFLAGS += -w -fno-semantic-interposition -MMD -I$(ADAPTER) -I$(DS3D)/include -idirafter $(DS3D)/src

include Makefile.libretro

ADAPTER_OBJECTS := $(patsubst $(ADAPTER)/%.cc,ds3d_%.o,$(wildcard $(ADAPTER)/*.cc))
ADAPTER_LIBRARIES := $(addprefix $(DS3D)/build/,integrations/desmume/libds3d_desmume.a src/io/libds3d_io.a \
    src/trace/libds3d_trace.a src/base/libds3d_base.a src/engine/libds3d_engine.a)
LIBS += $(ADAPTER_OBJECTS) $(ADAPTER_LIBRARIES) $(shell pkg-config --libs libpng)

$(TARGET): $(ADAPTER_OBJECTS) $(ADAPTER_LIBRARIES)

ds3d_%.o: $(ADAPTER)/%.cc
	$(CXX) $(CXXFLAGS) -c -o $@ $<

# For scripts/core, since the name differs between systems.
.PHONY: print-target
print-target:
	@echo $(TARGET)

-include $(OBJECTS:.o=.d) $(ADAPTER_OBJECTS:.o=.d)
