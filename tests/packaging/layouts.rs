// Prints a C file that compiles only if the structs of triangle.rs have the layouts of those in ds3d.h.

/// Naming a struct's fields in a pattern makes the compiler check that none is left out.
macro_rules! print_layout {
    ($rust:ident, $c:literal: $($field:ident)*) => {
        let value: $rust = unsafe { zeroed() };
        let $rust { $($field),* } = &value;
        let same = |in_c: String, in_rust: usize| println!("_Static_assert({in_c} == {in_rust}, \"\");");

        same(format!("sizeof({})", $c), size_of::<$rust>());
        same(format!("_Alignof({})", $c), std::mem::align_of::<$rust>());
        $(
            let (name, offset) = (stringify!($field), $field as *const _ as usize - &value as *const _ as usize);
            same(format!("offsetof({}, {name})", $c), offset);
            same(format!("sizeof((({} *)0)->{name})", $c), std::mem::size_of_val($field));
        )*
    };
}

#[allow(dead_code)]
mod example {
    include!("triangle.rs");

    pub fn print_layouts() {
        print_layout!(Config, "ds3d_config": size backend flags bands extra_columns scale scale_y outline);
        print_layout!(Registers, "ds3d_registers": clear_color fog_color disp3dcnt alpha_test_ref clear_depth
            clrimage_offset fog_offset reserved edge_color toon_table fog_table);
        print_layout!(Frame, "ds3d_frame": size flags polygon_count vertex_count polygons vertices registers
            extra_columns);
    }
}

fn main() {
    println!("#include <ds3d.h>");
    example::print_layouts();
}
