# Turns readelf's listing of the runtime into C++ constants, chiefly assembly that rebuilds it with
# its symbols and unwind entries.  SPDX-License-Identifier: MIT-0

function hex(text,   value, i) {
  for (i = 1; i <= length(text); i++)
    value = value * 16 + index("0123456789abcdef", substr(text, i, 1)) - 1
  return value + 0
}

function line(text) {
  print "  \"" text "\\n\""
}

function fail(text) {
  print "the runtime may not " text > "/dev/stderr"
  failed = 1
  exit 1
}

function word(section, at,   value, i) {
  for (i = 3; i >= 0; i--)
    value = value * 256 + bytes[section, at + i]
  return value
}

function put_bytes(section, from, to,   text, i) {
  for (; from < to; from += 1024) {
    text = ""
    for (i = from; i < from + 1024 && i < to; i++)
      text = text sprintf("\\\\%o", bytes[section, i])
    line(".ascii \\\"" text "\\\"")
  }
}

# The instructions of an unwind entry are copied as they are, advances included.
function put_function(start, entry,   end, text, i) {
  end = entry + 4 + word(".eh_frame", entry)
  while (end > entry + 17 && !bytes[".eh_frame", end - 1] && !bytes[".eh_frame", end - 2] \
         && !bytes[".eh_frame", end - 3])
    end--
  for (i = entry + 17; i < end; i++)
    text = text (text == "" ? ";.cfi_escape " : ",") bytes[".eh_frame", i]
  line(".cfi_startproc" return_column[entry + 4 - word(".eh_frame", entry + 4)] text)
  put_bytes(".text", start, start + word(".eh_frame", entry + 12))
  line(".cfi_endproc")
  return start + word(".eh_frame", entry + 12)
}

/^Section Headers/ { part = "sections" }
/^Relocation section/ { part = $3 ~ /eh_frame/ ? "frames" : $3 ~ /text/ ? "relocations" : "data" }
/^Symbol table/ { part = "symbols" }
/^Hex dump/ { part = "bytes"; section = substr($5, 2, length($5) - 3) }
/^Contents of the/ { part = "unwind" }

part == "sections" && /^ *\[ *[0-9]+\]/ {
  gsub(/[][]/, " ")
  if ($2 == ".text" || $2 == ".rodata" || $2 == ".bss") {
    label[$1] = address[$2] = ".Lcp_" substr($2, 2)
    size[$2] = hex($6)
    alignment[$2] = $NF
  } else if ($8 ~ /A/ && hex($6) > 0 && $2 != ".eh_frame")
    fail("have a section " $2)
}

part == "data" && $3 ~ /^R_/ { fail("have addresses among its constants") }

part == "frames" && $3 ~ /^R_/ { entry_at[hex($4) + hex($7)] = hex($1) - 8 }

part == "unwind" && $4 == "CIE" { common = hex($1) }
part == "unwind" && /Return address column/ { return_column[common] = ";.cfi_return_column " $4 }

part == "relocations" && $3 ~ /^R_/ {
  count++
  head[count] = ".reloc .Lcp_text+" hex($1) "," $3 ","
  target[count] = $5
  addend[count] = $6 hex($7)
}

part == "symbols" && $1 ~ /^[0-9]+:$/ && NF == 8 {
  if ($7 in label && $4 != "SECTION")
    address[$8] = label[$7] "+" hex($2)
  # For debuggers and profilers, under names that no program has.
  name = "__compactprof." $8
  sub(/\.__compactprof[0-9]*_/, ".", name)
  if ($4 == "FUNC")
    symbols = symbols ".set " name "," address[$8] ";.type " name ",%function;.size " name "," $3 ";"
  if ($5 == "LOCAL")
    next
  if ($7 == "UND" && $5 == "GLOBAL" && $8 !~ /^(__compactprof|_GLOBAL_OFFSET_TABLE_)/)
    fail("need " $8)
  if ($7 != "UND" && $8 !~ /^(__compactprof|__gcov)/)
    next
  hidden = $6 == "HIDDEN" || $8 ~ /^__(start|stop)_/ ? ".hidden " $8 ";" : ""
  if ($7 != "UND") {
    # With -flto the compiler may have defined it already.  objcopy cannot make a unique symbol
    # local, which would cut the other objects off from the one copy of the runtime.  strip would
    # drop one that no relocation names.
    binding = ".globl " $8 ";.type " $8 ",%gnu_unique_object;"
    # Another partition of an -flto link may hold the stand-in for it.
    if ($8 ~ /^__gcov/)
      binding = ".if .Lcp_partition;.weak " $8 ";.else;" binding ".endif;"
    symbols = symbols ".ifndef " $8 ";" binding hidden ".set " $8 "," address[$8] \
      ";.reloc .Lcp_text,BFD_RELOC_NONE," $8 ";.endif;"
    if ($8 ~ /^__gcov/)
      delete address[$8]
  } else if ($5 == "WEAK" && hidden)
    symbols = symbols ".weak " $8 ";" hidden
  else if ($5 == "WEAK") {
    # Unlike .weak, this leaves the program's own references strong.
    address[$8] = ".Lcp_weak_" $8
    symbols = symbols ".weakref " address[$8] "," $8 ";"
  }
}

part == "bytes" && /^  0x/ {
  digits = substr($0, 14, 35)
  gsub(/ /, "", digits)
  for (i = 1; i < length(digits); i += 2)
    bytes[section, filled[section]++] = hex(substr(digits, i, 2))
}

END {
  if (failed)
    exit 1
  print "static const unsigned runtime_bss_size = " size[".bss"] ";"
  print "static const unsigned runtime_bss_alignment = " alignment[".bss"] ";"
  print "static const char runtime_constants[] ="
  line(".balign " alignment[".rodata"])
  line(".Lcp_rodata:")
  put_bytes(".rodata", 0, size[".rodata"])
  print ";"
  print "static const char runtime_text[] ="
  line(".balign " alignment[".text"])
  line(".Lcp_text:")
  for (at = done = 0; at < size[".text"]; at++)
    if (at in entry_at) {
      put_bytes(".text", done, at)
      done = put_function(at, entry_at[at])
    }
  put_bytes(".text", done, size[".text"])
  line(symbols)
  for (i = 1; i <= count; i++)
    line(head[i] (target[i] in address ? address[target[i]] : target[i]) addend[i])
  print ";"
}
