(DEFINE (Area Side) (* SIDE side))
(Define UNIT 'Metre)
