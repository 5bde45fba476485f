def run_lengths(numbers: list[int]) -> list[int]:
    """The length of each run of equal numbers."""
    lengths = []
    previous = None
    for number in numbers:
        if number == previous:
            lengths[-1] += 1
        else:
            lengths.append(1)
        previous = number
    return lengths
