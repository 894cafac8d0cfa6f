@tool
extends RefCounted
## Weights as the library's costs, which are whole numbers up to 65,535.
##
## A weight is held exactly, in thousandths. Its cost is that divided by the step, which is the greatest common divisor
## of 1,000 and every weight that has been admitted.

const Errors := preload("errors.gd")

const ONE := 1000
const _MAX_COST := 65535
# A weight that has been through a 32-bit float is off by up to this share.
const _TOLERANCE := 2e-7

var step := ONE
var _heaviest := ONE


## Returns the weight in thousandths, or prints why it cannot be held and returns -1.
func admit(weight: float, may_be_zero := false) -> int:
	if not (weight > 0 or may_be_zero and weight == 0) or weight > _MAX_COST:
		Errors.refuse("a weight must be above 0 and at most %d, not %s" % [_MAX_COST, weight])
		return -1
	var thousandths := roundi(weight * ONE)
	if absf(weight * ONE - thousandths) > _TOLERANCE * thousandths:
		Errors.refuse("the weight %s has more than three decimals: round it, as in snappedf(weight, 0.1)" % weight)
		return -1
	var finer := _common_divisor(step, thousandths)
	var heaviest := maxi(_heaviest, thousandths)
	if heaviest > _MAX_COST * finer:
		var numbers := [weight, heaviest / float(ONE), finer / float(ONE)]
		Errors.refuse("with %s, weights would run to %s in steps of %s: use fewer decimals or lower weights" % numbers)
		return -1
	step = finer
	_heaviest = heaviest
	return thousandths


func cost_of(thousandths: int) -> int:
	@warning_ignore("integer_division")
	return thousandths / step


static func _common_divisor(a: int, b: int) -> int:
	return a if b == 0 else _common_divisor(b, a % b)
