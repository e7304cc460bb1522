int static_step (int sum);
int static_untrained (int value);
int shared_step (int sum);
int shared_untrained (int value);
