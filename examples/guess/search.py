low, high, reply = 0, 101, ""
while reply != "yes":
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    low, high = (guess, high) if reply == "more" else (low, guess)
