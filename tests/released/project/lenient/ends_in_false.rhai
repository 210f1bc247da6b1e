let answer = 1;
answer == 2
