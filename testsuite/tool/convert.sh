# shellcheck shell=bash
# What conversion writes, where, and when it refuses.
# shellcheck source=testsuite/tool/lib.bash
. "$SRC/lib.bash"
build_app

twice () {
  train prof.bin e 10
  train prof.bin o 5
  "$CONVERT" >summary
  contains summary '^wrote 3 .gcda files from 2 runs, the oldest [0-9]+ seconds? ago$'
  entry_counts main=2 even_step=10 odd_step=5 never_called=0
  equal "$(gcda_field idle.gcda runs) $(gcda_field idle.gcda sum_max)" "2 15"
  cp steps.gcda first
  silent tool convert -q prof.bin . ./prof.bin
  cmp first steps.gcda
  train prof.bin o 5
  convert
  entry_counts main=3 odd_step=10
}
afresh "converting twice changes nothing, and more runs need no option" twice

existing_counts () {
  train even.bin e 10
  train odd.bin o 20
  convert even.bin
  cp main.gcda first
  refused 3 "steps.gcda: holds counts that the inputs lack" convert odd.bin
  contains errors "'--add'.*'--force'"
  cmp first main.gcda
  equal "$(find . -name '.compactprof-*')" ""
  convert --add odd.bin
  entry_counts main=2 even_step=10 odd_step=20
  equal "$(gcda_field idle.gcda runs) $(gcda_field idle.gcda sum_max)" "2 30"
  convert --force odd.bin
  entry_counts main=1 even_step=0 odd_step=20
}
afresh "counts that the inputs lack need --add or --force" existing_counts

dry_run () {
  train prof.bin e 1
  cp prof.bin before.c
  tool convert --dry-run >summary
  contains summary '^would write 3 '
  no_gcda
  cmp before.c prof.bin
}
afresh "a dry run writes nothing" dry_run

one_bad_file () {
  train prof.bin e 1
  mkdir steps.gcda
  refused 1 "steps.gcda: cannot" convert
  contains errors "the other files were written"
  rmdir steps.gcda
  entry_counts main=1 even_step=0
  echo precious >steps.gcda
  refused 1 "steps.gcda: is not a .gcda file" convert
  equal "$(cat steps.gcda)$(find . -name '.compactprof-*')" precious
  rm ./*.gcda
  ln -s missing/target scratch
  refused 1 "steps.gcda: cannot write" convert --prefix-map "$PWD/steps.gcda=scratch/steps.gcda"
  entry_counts main=1 even_step=0
}
afresh "a file that cannot be written costs only its unit" one_bad_file

elsewhere () {
  local depth
  depth=$(tr -cd / <<<"$PWD" | wc -c)
  train prof.bin b 8
  convert --output-dir scratch/below prof.bin
  convert --prefix-map /other=/wrong --prefix-map "${PWD%?}=/wrong" --prefix-map "$PWD/=scratch/mapped" prof.bin
  GCOV_PREFIX=scratch/prefixed convert prof.bin
  GCOV_PREFIX=scratch/stripped GCOV_PREFIX_STRIP=$depth convert prof.bin
  GCOV_PREFIX=scratch/bare GCOV_PREFIX_STRIP=999 convert prof.bin
  [ ! -e main.gcda ]
  convert prof.bin
  for place in "below/$PWD" mapped "prefixed/$PWD" stripped bare; do
    cmp steps.gcda "scratch/$place/steps.gcda"
  done
}
afresh "--output-dir, --prefix-map and GCOV_PREFIX move the files" elsewhere

companions () {
  mkdir -p scratch/deep
  train prof.bin e 1
  train prof.bin.uid1000 e 2
  cp prof.bin prof.bin.fold0
  convert prof.bin
  entry_counts even_step=3
  convert prof.bin*
  entry_counts even_step=3
  train scratch/deep/any-name e 4
  convert
  entry_counts even_step=7
}
afresh "siblings count once, temporaries never, and directories are searched" companions

labels () {
  COMPACTPROF_LABEL=fast/1 train prof.bin e 1
  COMPACTPROF_LABEL=fast/2 train prof.bin e 2
  COMPACTPROF_LABEL=slow train prof.bin e 4
  convert --label 'fast/*'
  entry_counts main=2 even_step=3
  refused 1 "no run has a label that matches 'none'" convert --label none
}
afresh "--label selects runs" labels

binary () {
  convert app
  entry_counts main=0 never_called=0
  equal "$(gcda_field main.gcda runs)" 0
  train prof.bin e 3
  convert app prof.bin
  entry_counts main=1 even_step=3
  refused 1 "no unit that was compiled with the plugin" convert "$COMPACTPROF"
}
afresh "a binary adds its units with zero counts" binary

patterns () {
  build_app "-fprofile-dir=$PWD/%q{SHARD}/%p"
  SHARD=one train prof.bin e 1
  SHARD=two train prof.bin e 2
  SHARD=two train prof.bin e 2
  SHARD=wrong convert prof.bin
  equal "$(find . -name '*main.gcda' | sed 's|/[0-9][0-9]*/.*||' | sort | xargs)" "./one ./two ./two"
  equal "$(gcda_field one/*/*main.gcda sum_max)" 1
}
check "%p and %q in a name take each run's values" in_directory patterns patterns

spellings () {
  cp "$SRC"/{main,steps}.c .
  ln -s . link
  cc --coverage -c steps.c
  for object in main.o ./main.o link/main.o; do
    cc --coverage -c main.c -o $object
    cc --coverage main.o steps.o -o app
    train prof.bin e 1
  done
  silent convert
  rm link
  entry_counts main=3 even_step=3
}
check "spellings of one file's name add up" in_directory spellings spellings

rebuilt () {
  build_app
  train prof.bin e 1
  cp app old-app
  echo 'int added (void) { return 1; }' >>steps.c
  cc -O2 -fprofile-generate -ftest-coverage -c steps.c idle.c
  cc -fprofile-generate main.o steps.o idle.o -o app
  train prof.bin e 2
  run ./old-app e 4
  convert 2>warnings
  contains warnings "steps.gcda: 2 different builds.*matches the .gcno"
  lacks warnings "idle.gcda"
  entry_counts main=3 even_step=2 added=0 never_called=0

  tool merge -q --prune -o pruned prof.bin 2>warnings
  equal "$(query 'r["units"], r["several_builds"]' show pruned 2>/dev/null)" "(3, [])"
  rm steps.gcno
  convert --output-dir from-pruned pruned
  convert prof.bin 2>warnings
  contains warnings "using the newest"
  equal "$(gcda_field steps.gcda runs) $(gcda_field main.gcda runs)" "2 3"
  cmp steps.gcda "from-pruned/$PWD/steps.gcda"
  equal "$(gcda_field "from-pruned/$PWD/main.gcda" runs)" 3
}
check "of several builds, the .gcno's is chosen, else the newest run's" in_directory rebuilt rebuilt
