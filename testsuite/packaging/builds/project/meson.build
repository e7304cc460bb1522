project('sample', 'c')

parser = static_library('parser', 'static.c')
engine = shared_library('engine', 'shared.c')
test('smoke', executable('app', 'app.c', link_with: [parser, engine]))
