module primes
  implicit none
contains
  integer function count_primes(limit)
    integer, intent(in) :: limit
    logical :: composite(limit)
    integer :: i
    composite = .false.
    count_primes = 0
    do i = 2, limit
      if (composite(i)) cycle
      count_primes = count_primes + 1
      composite(i:limit:i) = .true.
    end do
  end function

  integer function apply(operation, argument)
    procedure(count_primes) :: operation
    integer, intent(in) :: argument
    apply = operation(argument)
  end function
end module

program sieve
  use primes
  implicit none
  if (apply(count_primes, 1000) /= 168) stop 1
  print *, count_primes(100)
  stop
end program
