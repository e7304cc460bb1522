void work (int rounds);
int uninstrumented (int);
