subdir('cli')
subdir('compatibility')
subdir('compose')
subdir('embedding')
subdir('enlarged')
subdir('gx')
subdir('header')
subdir('portability')
subdir('inspect')
subdir('random')
subdir('texture')
subdir('scenes')
subdir('states')
subdir('structure')
subdir('trace')
subdir('traces')

fs = import('fs')
foreach folder : ['geometry', 'render']
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
