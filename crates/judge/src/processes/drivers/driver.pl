# Calls a Perl function once for each request. protocol.rs has the protocol.

# This comes first, so that the source sees none of the variables below.
sub NiblickDriver::run { eval shift }

package NiblickDriver;

my ($marker, $file_name) = splice @ARGV;
my $path = __FILE__ =~ s/[^\/\\]*\z/$file_name/r;
my $start = "\0niblick:start";

sub parse {
    my @stack;
    for my $token (split ' ', shift) {
        my $kind = substr $token, 0, 1;
        my $text = substr $token, 1;
        my $value =
            $kind eq 'l' || $kind eq 'e' ? [splice @stack, @stack - $text]
          : $kind eq 'd' ? +{ splice @stack, @stack - $text }
          : $kind eq 's' ? pack('H*', $text)
          : $kind eq 'n' ? undef
          : $kind eq 'i' && length $text > 18 ? $text
          :                0 + $text;
        push @stack, $value;
    }
    return @stack;
}

sub literal {
    my $value = shift;
    return 'null' unless defined $value;
    return $$value if ref $value eq 'SCALAR';
    return '[' . join(', ', map { literal($_) } @$value) . ']' if ref $value eq 'ARRAY';
    return '{' . join(', ', map { literal($_) . ': ' . literal($value->{$_}) } keys %$value) . '}' if ref $value eq 'HASH';
    my $text = "$value";
    return $text if $text =~ /\A-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:e[-+][0-9]+)?\z/;
    utf8::encode($text) if utf8::is_utf8($text);
    return '"' . $text =~ s/(["\\])/\\$1/gr . '"';
}

open my $file, '<', $path or die "cannot read $path: $!\n";
my $source = do { local $/; <$file> };
open my $requests, '<&', \*STDIN or die "cannot read requests: $!\n";
open STDIN, '<', $^O eq 'MSWin32' ? 'NUL' : '/dev/null';

# Runs the source. Gives the last function that no other calls, its name, and how many there are.
sub load {
    my $last = run(qq{package main; use feature qw(say state);\n#line 1 "$path"\n$source});
    return if $@;
    my @named = grep { /\Asub\s+(\w+)/ && defined &{"main::$1"} } split /(?=\bsub\s+\w)/, $source;
    return ($last, '', @named + 1) if ref $last eq 'CODE';
    my @uncalled = grep {
        my $own = $_;
        my ($name) = /\Asub\s+(\w+)/;
        !grep { $_ ne $own && /(?<![\w\$\@%])$name\b/ } @named;
    } @named;
    my ($name) = ($uncalled[-1] // $named[-1] // return) =~ /\Asub\s+(\w+)/;
    return (\&{"main::$name"}, $name, scalar @named);
}

my ($function, $name, $count) = load();
my $failure = $@;

# A function that follows no reference gets a lone list as its arguments, as Perl's own do.
my $takes_references = $source =~ /[\@\$%]\#?[\{\$]|->\s*[\[\@\$\{%]|\]\s*[\[\{]/;

sub call {
    my ($arguments, $parts, $varies, $decides, $traces, $in_place) = parse(shift);
    my @given = $varies && !$takes_references ? @$parts : @$arguments;
    my $is_flat = @given == 1 && ref $given[0] eq 'ARRAY' && !$takes_references && !grep { ref } @{ $given[0] };
    @given = @{ $given[0] } if $is_flat;
    my $trace = $traces && literal(\@given);
    my @copy = @given;
    local $_ = $given[0];
    my @values = $decides ? scalar $function->(@copy) : $function->(@copy);
    return \"[0, $trace]" if $traces && ref $values[0] ne 'CODE';
    if (ref $values[0] eq 'CODE') {
        return [0, map { [$_] } @given] if $traces;
        @values = $function;
        for my $argument (@given) { @values = $values[0]->($argument) }
    }
    return $is_flat ? \@copy : $copy[$in_place] if defined $in_place;
    return @values == 1 ? $values[0] : \@values;
}

sub send_to {
    my $stream = shift;
    local ($,, $\);
    my $selected = select $stream;
    print @_;
    $| = 1;
    $| = 0;
    select $selected;
}

send_to(\*STDOUT, $start);
while (defined(my $request = do { local $/ = "\n"; local $.; <$requests> })) {
    my $reply = '';
    my $message = $failure;
    my $status = $failure ? 1 : $function ? 0 : 3;
    if ($status == 0) {
        eval {
            my $value = $request eq "\n" ? [$name, $count] : call($request);
            my $is_true = ref $value eq 'ARRAY' ? @$value : $value;
            $reply = "\0niblick:value" . ($is_true ? 1 : 0) . literal($value) if defined $value;
            1;
        } or do { $message = $@; $status = 1 };
    }
    if ($status == 1) {
        my ($text, $line) = $message =~ /\A(.*) at \Q$path\E line (\d+)/ ? ($1, $2) : ($message, 0);
        $reply = "\0niblick:thrown$line $text";
    }
    send_to(\*STDERR, $message, $marker, "\n");
    send_to(\*STDOUT, $reply, $marker, $status, "\n");
}
