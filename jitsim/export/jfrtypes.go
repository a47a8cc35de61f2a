package export

import "strconv"

// The types of a recording. Events have the names and fields of the JDK's own,
// spelling mistakes included, so that tools made for those understand them.

const (
	stringType = "java.lang.String"
	threadType = "java.lang.Thread"
	classType  = "java.lang.Class"
	methodType = "jdk.types.Method"

	configurationEvent  = "jdk.CodeCacheConfiguration"
	statisticsEvent     = "jdk.CodeCacheStatistics"
	cacheFullEvent      = "jdk.CodeCacheFull"
	compilationEvent    = "jdk.Compilation"
	deoptimizationEvent = "jdk.Deoptimization"
)

func annotation(class string, value ...string) jfrAnnotation {
	a := jfrAnnotation{class: "jdk.jfr." + class}
	for _, v := range value {
		a.attributes = append(a.attributes, "value", v)
	}
	return a
}

func annotationType(name string, isContentType bool, fields ...jfrField) jfrType {
	t := jfrType{name: "jdk.jfr." + name, super: "java.lang.annotation.Annotation", fields: fields}
	if isContentType {
		t.annotations = []jfrAnnotation{annotation("ContentType")}
	}
	return t
}

func field(name, class, label string, annotations ...jfrAnnotation) jfrField {
	return jfrField{
		name: name, class: class,
		pooled:      class == threadType || class == classType || class == methodType,
		annotations: append(annotations, annotation("Label", label)),
	}
}

func bytesField(name, label string) jfrField {
	return field(name, "long", label, annotation("Unsigned"), annotation("DataAmount", "BYTES"))
}

func addressField(name, label string) jfrField {
	return field(name, "long", label, annotation("Unsigned"), annotation("MemoryAddress"))
}

func eventType(name, label, category string, fields ...jfrField) jfrType {
	categories := annotation("Category")
	for i, c := range []string{"Java Virtual Machine", category} {
		categories.attributes = append(categories.attributes, "value-"+strconv.Itoa(i), c)
	}
	start := field("startTime", "long", "Start Time", annotation("Timestamp", "TICKS"))
	return jfrType{name, "jdk.jfr.Event", append([]jfrField{start}, fields...), []jfrAnnotation{annotation("Label", label), categories}}
}

func jfrTypes() []jfrType {
	var (
		value       = jfrField{name: "value", class: stringType}
		thread      = field("eventThread", threadType, "Event Thread")
		method      = field("method", methodType, "Method")
		compileID   = field("compileId", "int", "Compilation Identifier", annotation("Unsigned"))
		compiler    = field("compiler", stringType, "Compiler")
		heap        = field("codeBlobType", stringType, "Code Heap")
		start       = addressField("startAddress", "Start Address")
		top         = addressField("reservedTopAddress", "Reserved Top")
		entries     = field("entryCount", "int", "Entries")
		methods     = field("methodCount", "int", "Methods")
		adaptors    = field("adaptorCount", "int", "Adaptors")
		unallocated = bytesField("unallocatedCapacity", "Unallocated")
		fullCount   = field("fullCount", "int", "Full Count")
	)
	return []jfrType{
		{name: "long"}, {name: "int"}, {name: "short"}, {name: "boolean"}, {name: stringType},
		annotationType("ContentType", false),
		annotationType("Unsigned", false),
		annotationType("Label", false, value),
		annotationType("Category", false, jfrField{name: "value", class: stringType, array: true}),
		annotationType("Timestamp", true, value),
		annotationType("Timespan", true, value),
		annotationType("DataAmount", true, value),
		annotationType("MemoryAddress", true),
		{name: threadType, fields: []jfrField{
			field("osName", stringType, "OS Thread Name"), field("osThreadId", "long", "OS Thread Id"),
			field("javaName", stringType, "Java Thread Name"), field("javaThreadId", "long", "Java Thread Id"),
		}},
		{name: classType, fields: []jfrField{field("name", stringType, "Name")}},
		{name: methodType, fields: []jfrField{
			field("type", classType, "Type"), field("name", stringType, "Name"), field("descriptor", stringType, "Descriptor"),
		}},
		eventType(configurationEvent, "Code Cache Configuration", "Code Cache",
			bytesField("initialSize", "Initial Size"), bytesField("reservedSize", "Reserved Size"),
			bytesField("nonNMethodSize", "Non-nmethod Size"), bytesField("profiledSize", "Profiled Size"),
			bytesField("nonProfiledSize", "Non-profiled Size"), bytesField("expansionSize", "Expansion Size"),
			bytesField("minBlockLength", "Minimum Block Length"), start, top),
		eventType(statisticsEvent, "Code Cache Statistics", "Code Cache",
			heap, start, top, entries, methods, adaptors, unallocated, fullCount),
		eventType(cacheFullEvent, "Code Cache Full", "Code Cache",
			thread, heap, start, addressField("commitedTopAddress", "Committed Top"), top, entries, methods, adaptors, unallocated, fullCount),
		eventType(compilationEvent, "Compilation", "Compiler",
			field("duration", "long", "Duration", annotation("Timespan", "TICKS")), thread, compileID, compiler, method,
			field("compileLevel", "short", "Compilation Level", annotation("Unsigned")),
			field("succeded", "boolean", "Succeeded"), field("isOsr", "boolean", "On Stack Replacement"),
			bytesField("codeSize", "Compiled Code Size"), bytesField("inlinedBytes", "Inlined Code Size")),
		eventType(deoptimizationEvent, "Deoptimization", "Compiler",
			thread, compileID, compiler, method, field("bci", "int", "Dex PC"), field("reason", stringType, "Reason")),
	}
}
