% The usual text encodings of the semantics, in the style of ASPARTIX, over arg/1 and att/2.
% plain.py grounds the parts that a task needs.
#defined arg/1.
#defined att/2.
#show in/1.

#program grounded.
in(A) :- arg(A), defeated(B) : att(B,A).
defeated(A) :- in(B), att(B,A).

#program conflict_free.
{ in(A) } :- arg(A).
:- in(A), in(B), att(A,B).
defeated(A) :- in(B), att(B,A).

#program stable.
:- arg(A), not in(A), not defeated(A).

#program complete.
exposed(A) :- att(B,A), not defeated(B).
:- in(A), exposed(A).
:- arg(A), not in(A), not exposed(A).

% What is to be maximal: the set itself, or its range.
#program members.
covered(A) :- in(A).

#program range.
covered(A) :- in(A).
covered(A) :- defeated(A).

% One maximal set is the first model under the domain heuristic.
#program heuristic.
#heuristic covered(A) : arg(A). [1,true]

% Acceptance needs saturation: every guess at a rival set that covers more must be spoilt.
#program saturate.
partial :- arg(A), not covered(A).
more(A) : arg(A), not covered(A) :- partial.
spoilt :- rival(A), rival(B), att(A,B).
rival(A) :- spoilt, arg(A).
more(A) :- spoilt, arg(A).
:- partial, not spoilt.

#program rival_members.
rival(A) :- more(A).
spoilt :- rival(A), in(B), att(B,A).

#program rival_range.
more(A) :- covered(A), partial.
rival(A) ; rival(B) : att(B,A) :- more(A).

#program rival_defends.
spoilt ; rival(C) : att(C,B) :- rival(A), att(B,A).

% Ideal: the largest admissible subset of the credulous arguments that none of them attacks.
#program ideal.
dropped(A) :- arg(A), not credulous(A).
dropped(A) :- credulous(B), att(B,A).
dropped(A) :- att(B,A), dropped(C) : att(C,B).
in(A) :- arg(A), not dropped(A).
#defined credulous/1.
