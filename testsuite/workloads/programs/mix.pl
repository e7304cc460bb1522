# Calls, hashes, regular expressions, sorting, strings and objects.  No module is loaded.
sub fibonacci {
  my ($n) = @_;
  return $n < 2 ? $n : fibonacci($n - 1) + fibonacci($n - 2);
}

my $seed = 1;
sub random {
  $seed = ($seed * 1103515245 + 12345) % 2147483648;
  return ($seed >> 8) % $_[0];
}

package Account {
  sub new { my ($class, %fields) = @_; return bless { history => [], %fields }, $class }
  sub pay {
    my ($self, $amount) = @_;
    push @{ $self->{history} }, $amount;
    return $self->{balance} += $amount;
  }
}

print fibonacci(25), "\n";

my @words = map { sprintf "w%x", random(8000) } 1 .. 80000;
my %seen;
$seen{$_}++ for @words;
my @ranked = sort { $seen{$b} <=> $seen{$a} or $a cmp $b } keys %seen;
print scalar(@ranked), " $ranked[0]\n";

my $log = join "", map { "10.0.@{[ random(256) ]}.1 GET /$words[$_] " . random(5000) . "\n" } 1 .. 35000;
my ($bytes, %hosts);
for my $line (split /\n/, $log) {
  my ($host, $path, $size) = $line =~ m{^(\d+(?:\.\d+){3}) \w+ (\S+) (\d+)$} or die $line;
  $path =~ s/([a-f]+)/\U$1/g;
  $hosts{$host} .= substr $path, -2;
  $bytes += $size;
}
print "$bytes ", length(join "", values %hosts), "\n";

my @accounts = map { Account->new(balance => $_) } 1 .. 100;
$accounts[ $_ % 100 ]->pay($_ % 7) for 1 .. 200000;
print $accounts[42]{balance}, "\n";

my ($primes, @composite);
for my $n (2 .. 250000) {
  next if $composite[$n];
  $primes++;
  for (my $multiple = $n * $n; $multiple <= 250000; $multiple += $n) { $composite[$multiple] = 1 }
}
print "$primes\n";
