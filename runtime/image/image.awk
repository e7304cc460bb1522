# Turns readelf's listing of the runtime into C++ constants, chiefly assembly that rebuilds it.
# SPDX-License-Identifier: MIT-0

function hex(text,   value, i) {
  for (i = 1; i <= length(text); i++)
    value = value * 16 + index("0123456789abcdef", substr(text, i, 1)) - 1
  return value + 0
}

function line(text) {
  print "  \"" text "\\n\""
}

/^Section Headers/ { part = "sections" }
/^Relocation section/ { part = "relocations" }
/^Symbol table/ { part = "symbols" }
/^Hex dump/ { part = "bytes" }

part == "sections" && /^ *\[ *[0-9]+\]/ {
  gsub(/[][]/, " ")
  if ($2 == ".text" || $2 == ".bss") {
    label[$1] = address[$2] = ".Lcp_" substr($2, 2)
    size[$2] = hex($6)
    alignment[$2] = $NF
  } else if ($8 ~ /A/ && hex($6) > 0) {
    print "the runtime may not have a section " $2 > "/dev/stderr"
    exit 1
  }
}

part == "relocations" && $3 ~ /^R_/ {
  count++
  head[count] = ".reloc .Lcp_text+" hex($1) "," $3 ","
  target[count] = $5
  addend[count] = $6 hex($7)
}

part == "symbols" && $1 ~ /^[0-9]+:$/ && NF == 8 {
  if ($7 in label && $4 != "SECTION")
    address[$8] = label[$7] "+" hex($2)
  if ($5 == "LOCAL")
    next
  if ($7 == "UND" && $5 == "GLOBAL" && $8 !~ /^(__compactprof|_GLOBAL_OFFSET_TABLE_)/) {
    print "the runtime may not need " $8 > "/dev/stderr"
    exit 1
  }
  if ($7 != "UND" && $8 !~ /^(__compactprof|__gcov)/)
    next
  hidden = $6 == "HIDDEN" || $8 ~ /^__(start|stop)_/ ? ".hidden " $8 ";" : ""
  if ($7 != "UND") {
    # With -flto the compiler may have defined it already.
    symbols = symbols ".ifndef " $8 ";" ($5 == "WEAK" ? ".weak " : ".globl ") $8 ";" hidden \
      ".set " $8 "," address[$8] ";.type " $8 "," ($4 == "OBJECT" ? "%object;" : "%function;") \
      ".size " $8 "," $3 ";.endif;"
    # A weak definition may give way to another, so refer to it by name.
    if ($5 == "WEAK")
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
    bytes[byte_count++] = hex(substr(digits, i, 2))
}

END {
  print "static const unsigned runtime_bss_size = " size[".bss"] ";"
  print "static const unsigned runtime_bss_alignment = " alignment[".bss"] ";"
  print "static const char runtime_text[] ="
  line(".balign " alignment[".text"])
  line(".Lcp_text:")
  for (i = 0; i < byte_count; i += 1024) {
    text = ""
    for (j = i; j < i + 1024 && j < byte_count; j++)
      text = text sprintf("\\\\%o", bytes[j])
    line(".ascii \\\"" text "\\\"")
  }
  line(symbols)
  for (i = 1; i <= count; i++)
    line(head[i] (target[i] in address ? address[target[i]] : target[i]) addend[i])
  print ";"
}
