-- Calls, tables, closures, strings, sorting and garbage collection.
local function fibonacci(n)
  if n < 2 then return n end
  return fibonacci(n - 1) + fibonacci(n - 2)
end

local function tree(depth)
  if depth == 0 then return {} end
  return { tree(depth - 1), tree(depth - 1) }
end

local function size(node)
  if not node[1] then return 1 end
  return 1 + size(node[1]) + size(node[2])
end

local seed = 1
local function random(limit)
  seed = (seed * 1103515245 + 12345) % 2147483648
  return seed // 256 % limit
end

local Point = {}
Point.__index = Point
function Point.new(x, y) return setmetatable({ x = x, y = y }, Point) end
function Point.__add(a, b) return Point.new(a.x + b.x, a.y + b.y) end
function Point:length() return math.sqrt(self.x * self.x + self.y * self.y) end

print(fibonacci(30))

local nodes = 0
for _ = 1, 12 do nodes = nodes + size(tree(14)) end
print(nodes)

local numbers = {}
for i = 1, 80000 do numbers[i] = random(1000000) end
table.sort(numbers, function(a, b) return a > b end)
print(numbers[1], numbers[#numbers])

local words, seen, distinct = {}, {}, 0
for i = 1, 120000 do words[i] = string.format("w%x", random(20000)) end
for word in table.concat(words, " "):gsub("a", "A"):gmatch("%w+") do
  if not seen[word] then distinct = distinct + 1 end
  seen[word] = (seen[word] or 0) + 1
end
print(distinct)

local position, step = Point.new(0, 0), Point.new(0.5, 0.25)
for _ = 1, 300000 do position = position + step end
print(position:length())

local composite, primes = {}, 0
for i = 1, 1000000 do composite[i] = false end
for i = 2, #composite do
  if not composite[i] then
    primes = primes + 1
    for multiple = i * i, #composite, i do composite[multiple] = true end
  end
end
print(primes)
