package dex

// MethodsAnnotated returns the methods of c that have an annotation of a type
// with build visibility, which is how ART's compiler takes its hints.
func (f *File) MethodsAnnotated(c Class, annotation TypeIndex) ([]MethodIndex, error) {
	if c.annotationsOffset == 0 {
		return nil, nil
	}
	r := f.reader("dex annotations", "annotations_off", c.annotationsOffset)
	r.Uint32("class_annotations_off")
	fields, methods := r.Uint32("fields_size"), r.Uint32("annotated_methods_size")
	r.Uint32("annotated_parameters_size")
	r.Bytes("field_annotations", 8*r.Count("fields_size", fields, 8))
	if methods > f.methods.count {
		r.Failf("annotated_methods_size", "%d is more than the file has ids for", methods)
	}
	var found []MethodIndex
	for n := r.Count("annotated_methods_size", methods, 8); n > 0 && r.Err() == nil; n-- {
		method, set := r.Uint32("method_idx"), r.Uint32("annotations_off")
		// Stopping at another class's method keeps classes that share one long list from each reading it.
		if method >= f.methods.count || f.Method(MethodIndex(method)).Class != c.Type {
			r.Failf("method_idx", "%d is not a method of the class", method)
		} else if has, err := f.setHas(set, annotation); err != nil {
			return nil, err
		} else if has {
			found = append(found, MethodIndex(method))
		}
	}
	return found, r.Err()
}

// setHas searches an annotation set, which is sorted by type.
func (f *File) setHas(offset uint32, annotation TypeIndex) (bool, error) {
	const buildVisibility = 0
	r := f.reader("dex annotations", "annotations_off", offset)
	low, high := 0, r.Count("size", r.Uint32("size"), 4)
	for low < high && r.Err() == nil {
		middle := (low + high) / 2
		r.Seek("entries", offset+4+4*uint32(middle))
		r.Seek("annotation_off", r.Uint32("annotation_off"))
		switch visibility, t := r.Uint8("visibility"), r.ULEB128("type_idx"); {
		case t == uint32(annotation):
			return visibility == buildVisibility, r.Err()
		case t < uint32(annotation):
			low = middle + 1
		default:
			high = middle
		}
	}
	return false, r.Err()
}
